//! The constant part of an array or object literal.
//!
//! V8 builds that part once, as a *boilerplate*, and each evaluation copies it and stores the rest.
//! A literal that is constant throughout is *simple*, and is part of the boilerplate around it.

use super::*;
use crate::bytecode::{ArrayBoilerplate, ObjectBoilerplate};

/// Above these sizes a copy does not fit in V8's young generation, and the runtime makes it.
const MOST_ELEMENTS_COPIED_INLINE: usize = 16_376;
const MOST_PROPERTIES_COPIED_INLINE: usize = 2_730;

// The flags of `CreateArrayLiteral`, `CreateObjectLiteral` and `CloneObject`.
const SHALLOW: u32 = 1;
const TRACKS_ALLOCATION: u32 = 1 << 2;
const FAST_ELEMENTS: u32 = 1 << 3;
const NULL_PROTOTYPE: u32 = 1 << 4;
const COPIED_INLINE: u32 = 1 << 5;

#[derive(Clone, Copy)]
pub struct Shape {
    is_simple: bool,
    pub flags: u32,
}

impl Tree {
    pub(super) fn constant(&self, literal: Literal) -> Constant {
        match literal {
            Literal::Smi(value) => Constant::Smi(value),
            Literal::Number(Double(value)) => Constant::Number(value),
            Literal::BigInt(digits) => Constant::BigInt(self.text(digits)),
            Literal::String(text) | Literal::ConsString { text, is_one_piece: true } => {
                Constant::String(self.text(text))
            }
            Literal::ConsString { text, .. } => Constant::FoldedString(self.text(text)),
            Literal::Boolean(value) => Constant::Boolean(value),
            Literal::Undefined => Constant::Undefined,
            Literal::Null => Constant::Null,
            Literal::Hole => Constant::Hole,
        }
    }

    /// Of a literal, such as a key that is not computed.
    pub(super) fn literal_constant(&self, id: ExprId) -> Constant {
        self.constant(self.literal(id).expect("the expression is a literal"))
    }

    pub(super) fn function_constant(&self, id: FunctionId) -> Constant {
        Constant::Function { id, name: self.text(self[id].name.unwrap_or(Name::EMPTY)) }
    }

    pub(super) fn before_spread<'e>(&self, elements: &'e [ExprId]) -> &'e [ExprId] {
        let is_spread = |&element: &ExprId| matches!(self[element].kind, ExprKind::Spread { .. });
        &elements[..elements.iter().position(is_spread).unwrap_or(elements.len())]
    }

    pub(super) fn is_null_prototype(&self, property: &Property) -> bool {
        property.kind == PropertyKind::Prototype
            && self.literal(property.value) == Some(Literal::Null)
    }

    fn index_key(&self, key: ExprId) -> Option<u32> {
        if let Some(name) = self.string(key) {
            return self.names.array_index(name);
        }
        let number = self.literal(key)?.as_number()?;
        Some(number as u32).filter(|&index| f64::from(index) == number && index != u32::MAX)
    }
}

/// The properties that have a place in the boilerplate.
pub fn fixed(properties: &[Property]) -> impl Iterator<Item = &Property> {
    let before_computed = properties.iter().take_while(|property| !property.computed);
    before_computed.filter(|property| property.kind != PropertyKind::Prototype)
}

impl Generator<'_> {
    /// Whether the boilerplate holds the value, so that no bytecode need store it.
    pub fn is_constant(&mut self, id: ExprId) -> bool {
        self.tree.literal(id).is_some() || self.shape(id).is_some_and(|shape| shape.is_simple)
    }

    /// Of an array, an object or a regular expression.
    fn shape(&mut self, id: ExprId) -> Option<Shape> {
        let tree = self.tree;
        let shape = match tree[id].kind {
            ExprKind::RegExp { .. } => return Some(Shape { is_simple: false, flags: 0 }),
            ExprKind::Array(_) | ExprKind::Object { .. } if self.shapes.contains_key(&id) => {
                return Some(self.shapes[&id]);
            }
            ExprKind::Array(elements) => self.array_shape(&tree[elements]),
            ExprKind::Object { properties, .. } => self.object_shape(&tree[properties]),
            _ => return None,
        };
        self.shapes.insert(id, shape);
        Some(shape)
    }

    fn shape_of_values(&mut self, values: impl Iterator<Item = ExprId>) -> Shape {
        let mut whole = Shape { is_simple: true, flags: SHALLOW };
        for value in values {
            if let Some(inner) = self.shape(value) {
                whole.flags = whole.flags & !SHALLOW | inner.flags & TRACKS_ALLOCATION;
            }
            whole.is_simple &= self.is_constant(value);
        }
        whole
    }

    pub fn array_shape(&mut self, elements: &[ExprId]) -> Shape {
        let fixed = self.tree.before_spread(elements);
        let Shape { is_simple, mut flags } = self.shape_of_values(fixed.iter().copied());
        flags |= TRACKS_ALLOCATION;
        if flags & SHALLOW != 0 && elements.len() <= MOST_ELEMENTS_COPIED_INLINE {
            flags |= COPIED_INLINE;
        }
        Shape { is_simple: is_simple && fixed.len() == elements.len(), flags }
    }

    pub fn object_shape(&mut self, properties: &[Property]) -> Shape {
        let tree = self.tree;
        let Shape { is_simple, mut flags } =
            self.shape_of_values(fixed(properties).map(|property| property.value));
        let has_null_prototype = properties.iter().any(|property| tree.is_null_prototype(property));
        if has_null_prototype {
            flags |= NULL_PROTOTYPE;
        }
        // Index keys are kept in an array, unless it would be mostly holes.
        let indexes = fixed(properties).filter_map(|property| tree.index_key(property.key));
        let (count, highest) =
            indexes.fold((0, 0), |(count, top), index| (count + 1, index.max(top)));
        if highest <= 32 || 2 * count >= highest {
            flags |= FAST_ELEMENTS;
        }
        let size = fixed(properties).count();
        let is_flat = flags & (SHALLOW | FAST_ELEMENTS) == SHALLOW | FAST_ELEMENTS;
        if is_flat && size <= MOST_PROPERTIES_COPIED_INLINE {
            flags |= COPIED_INLINE;
        }
        let is_whole = size + usize::from(has_null_prototype) == properties.len();
        Shape { is_simple: is_simple && is_whole, flags }
    }

    pub fn array_boilerplate(&mut self, elements: &[ExprId]) -> Constant {
        const KINDS: [[&str; 2]; 3] = [
            ["PACKED_SMI_ELEMENTS", "HOLEY_SMI_ELEMENTS"],
            ["PACKED_DOUBLE_ELEMENTS", "HOLEY_DOUBLE_ELEMENTS"],
            ["PACKED_ELEMENTS", "HOLEY_ELEMENTS"],
        ];
        let fixed = self.tree.before_spread(elements).iter();
        let elements: Vec<_> = fixed
            .map(|&element| self.constant_value(element).unwrap_or(Constant::Smi(0)))
            .collect();
        let generality = elements.iter().map(|element| match element {
            Constant::Smi(_) | Constant::Hole => 0,
            Constant::Number(_) => 1,
            _ => 2,
        });
        let is_holey = elements.contains(&Constant::Hole);
        let kind = KINDS[generality.max().unwrap_or(0)][usize::from(is_holey)];
        Constant::Array(Arc::new(ArrayBoilerplate { kind, elements }))
    }

    pub fn object_boilerplate(&mut self, all: &[Property]) -> Constant {
        let tree = self.tree;
        let row = |&Property { key, value, .. }: &Property| {
            (tree.literal_constant(key), self.constant_value(value).unwrap_or(Constant::Undefined))
        };
        let properties: Vec<_> = fixed(all).map(row).collect();
        let mut length = 2 * properties.len() as u32;
        if self.dialect.boilerplate_counts_flags {
            // The number of named properties is kept too, if it is not that of the rows.
            let is_named = |property: &&Property| {
                property.kind != PropertyKind::Prototype
                    && (property.computed || tree.property_name(property.key).is_some())
            };
            length += 1 + u32::from(all.iter().filter(is_named).count() != properties.len());
        }
        let has_null_prototype = all.iter().any(|property| tree.is_null_prototype(property));
        Constant::Object(Arc::new(ObjectBoilerplate { properties, has_null_prototype, length }))
    }

    fn constant_value(&mut self, id: ExprId) -> Option<Constant> {
        let tree = self.tree;
        match tree[id].kind {
            ExprKind::Literal(literal) => Some(tree.constant(literal)),
            _ if !self.is_constant(id) => None,
            ExprKind::Array(elements) => Some(self.array_boilerplate(&tree[elements])),
            ExprKind::Object { properties, .. } => Some(self.object_boilerplate(&tree[properties])),
            _ => None,
        }
    }
}
