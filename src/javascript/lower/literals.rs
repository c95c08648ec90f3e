//! Strings, templates, arrays and objects.

use oxc_syntax::number::ToJsString;
use rustc_hash::FxHashMap;

use super::*;

/// The key of a property, a member or a pattern.
#[derive(Clone, Copy)]
pub struct Key {
    pub value: ExprId,
    /// None if it is computed.
    pub name: Option<Name>,
}

impl Lowerer<'_> {
    pub(super) fn string(&mut self, it: &js::StringLiteral) -> Name {
        let is_as_written = it.span.size() as usize == it.value.len() + 2 && !it.lone_surrogates;
        self.doubt_if(!is_as_written);
        self.cooked(&it.value, it.lone_surrogates)
    }

    fn cooked(&mut self, text: &str, lone_surrogates: bool) -> Name {
        if lone_surrogates { self.tree.names.intern_stored(text) } else { self.name(text) }
    }

    pub(super) fn template_parts(&mut self, it: &js::TemplateLiteral) -> List<TemplatePart> {
        let mut parts = Vec::with_capacity(it.quasis.len());
        for quasi in &it.quasis {
            let cooked = quasi.value.cooked.map(|text| self.cooked(&text, quasi.lone_surrogates));
            parts.push(TemplatePart { cooked, raw: self.name(&quasi.value.raw) });
        }
        self.tree.list(&parts)
    }

    pub(super) fn template(&mut self, it: &js::TemplateLiteral) -> ExprKind {
        let parts = self.template_parts(it);
        if let [TemplatePart { cooked, raw }] = self.tree[parts] {
            return ExprKind::Literal(Literal::String(cooked.unwrap_or(raw)));
        }
        let mut values = Vec::with_capacity(it.expressions.len());
        for substitution in &it.expressions {
            values.push(self.nested(substitution));
        }
        ExprKind::Template { parts, substitutions: self.tree.list(&values) }
    }

    pub(super) fn array(&mut self, it: &js::ArrayExpression) -> ExprId {
        let mut values = Vec::with_capacity(it.elements.len());
        for element in &it.elements {
            values.push(match element {
                js::ArrayExpressionElement::SpreadElement(it) => self.spread(it),
                js::ArrayExpressionElement::Elision(_) => self.made_literal(Literal::Hole),
                _ => self.nested(element.to_expression()),
            });
        }
        let values = self.tree.list(&values);
        self.node(ExprKind::Array(values), it.span)
    }

    /// An accessor's key stays a string even if it is an array index.
    pub(super) fn key(&mut self, it: &js::PropertyKey, computed: bool, is_accessor: bool) -> Key {
        let name = match it {
            js::PropertyKey::StaticIdentifier(it) => self.name(&it.name),
            js::PropertyKey::PrivateIdentifier(it) => {
                let name = self.private_name(it);
                return Key {
                    value: self.unbound(name, self.position(it.span.start)),
                    name: Some(name),
                };
            }
            js::PropertyKey::StringLiteral(it) if !computed => self.string(it),
            js::PropertyKey::NumericLiteral(it) if !computed => {
                let text = self.number(it).to_js_string();
                self.name(&text)
            }
            js::PropertyKey::BigIntLiteral(it) if !computed => self.name(&it.value),
            _ => return Key { value: self.isolated(it.to_expression()), name: None },
        };
        self.named_key(name, it.span(), is_accessor)
    }

    pub(super) fn named_key(&mut self, name: Name, bytes: Bytes, is_accessor: bool) -> Key {
        self.namer.push_key(name);
        let literal = match self.tree.names.array_index(name) {
            Some(index) if !is_accessor => Literal::number(index.into()),
            _ => Literal::String(name),
        };
        Key { value: self.node(ExprKind::Literal(literal), bytes), name: Some(name) }
    }

    /// `key: value`, in a literal or a pattern.
    pub(super) fn data_property(
        &mut self,
        key: Key,
        value: ExprId,
        is_shorthand: bool,
    ) -> Property {
        let kind = match self.tree[value].kind {
            _ if is_shorthand => PropertyKind::Computed,
            _ if key.name == Some(Name::PROTO) => PropertyKind::Prototype,
            ExprKind::Array(_) | ExprKind::Object { .. } | ExprKind::RegExp { .. } => {
                PropertyKind::Materialized
            }
            ExprKind::Literal(_) => PropertyKind::Constant,
            _ => PropertyKind::Computed,
        };
        if kind != PropertyKind::Prototype {
            self.set_function_name(value, key.name);
        }
        Property { kind, key: key.value, value, computed: key.name.is_none(), emit_store: true }
    }

    pub(super) fn spread_property(&mut self, value: ExprId) -> Property {
        let key = self.made_literal(Literal::Hole);
        Property { kind: PropertyKind::Spread, key, value, computed: true, emit_store: true }
    }

    pub(super) fn object(&mut self, it: &js::ObjectExpression) -> ExprId {
        let mut properties = Vec::with_capacity(it.properties.len());
        let mut method_scope = None;
        for property in &it.properties {
            let names = self.namer.open();
            properties.push(match property {
                js::ObjectPropertyKind::SpreadProperty(spread) => {
                    let value = self.nested(&spread.argument);
                    self.spread_property(value)
                }
                js::ObjectPropertyKind::ObjectProperty(property) => {
                    self.property(property, &mut method_scope, it.span)
                }
            });
            self.namer.infer(&mut self.tree);
            self.namer.close(names);
        }
        let mut home_object = None;
        if let Some(scope) = method_scope {
            if self.binder.draft(scope).needs_home_object {
                home_object = Some(self.declare_machinery(scope, Name::HOME_OBJECT));
            }
            self.binder.close(&self.tree, scope);
        }
        self.drop_overwritten_stores(&mut properties);
        let properties = self.tree.list(&properties);
        self.node(ExprKind::Object { properties, home_object }, it.span)
    }

    fn property(
        &mut self,
        it: &js::ObjectProperty,
        method_scope: &mut Option<ScopeId>,
        object: Bytes,
    ) -> Property {
        let (kind, role) = match it.kind {
            js::PropertyKind::Init => (PropertyKind::Computed, FunctionRole::Method),
            js::PropertyKind::Get => (PropertyKind::Getter, FunctionRole::Getter),
            js::PropertyKind::Set => (PropertyKind::Setter, FunctionRole::Setter),
        };
        let is_accessor = role != FunctionRole::Method;
        let key = self.key(&it.key, it.computed, is_accessor);
        match &it.value {
            js::Expression::FunctionExpression(function) if it.method || is_accessor => {
                let around = self.scope;
                self.scope =
                    *method_scope.get_or_insert_with(|| self.new_scope(ScopeKind::Block, object));
                let value = self.method(function, FunctionKind::plain(role), key, it.span);
                self.scope = around;
                Property { kind, key: key.value, value, computed: it.computed, emit_store: true }
            }
            value => {
                let value = if it.shorthand { self.operand(value) } else { self.nested(value) };
                self.data_property(key, value, it.shorthand)
            }
        }
    }

    /// Of the properties with one key only the last is stored, or the last getter and setter.
    fn drop_overwritten_stores(&self, properties: &mut [Property]) {
        use PropertyKind::{Getter, Prototype, Setter};
        if properties.len() < 2 {
            return;
        }
        let mut later = FxHashMap::with_capacity_and_hasher(properties.len(), Default::default());
        for property in
            properties.iter_mut().rev().filter(|it| !it.computed && it.kind != Prototype)
        {
            let key = match self.tree.literal(property.key) {
                Some(Literal::String(name)) => self.tree.names.array_index(name).ok_or(name),
                literal => Ok(literal.and_then(Literal::as_number).unwrap_or_default() as u32),
            };
            let Some(&last) = later.get(&key) else {
                later.insert(key, property.kind);
                continue;
            };
            if !matches!((property.kind, last), (Getter, Setter) | (Setter, Getter)) {
                property.emit_store = false;
                if matches!(last, Getter | Setter) {
                    later.insert(key, property.kind);
                }
            }
        }
    }
}
