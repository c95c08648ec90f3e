//! The order in which V8 prints functions when it compiles them all at once.
//!
//! Generating a function pushes those inside it on a stack as it meets them, and the top of the
//! stack is generated next. This walk meets them in the generator's order without generating
//! anything. It also meets those that V8 skips, because they are dead code or never used.

use super::tree::*;

pub fn print_order(tree: &Tree) -> Vec<FunctionId> {
    let mut inner_counts = vec![0; tree.functions.len()];
    for outer in tree.functions.iter().filter_map(|function| function.outer) {
        inner_counts[outer.index()] += 1;
    }
    let mut walk = Walk { tree, stack: vec![FunctionId::new(0)], goal: 0 };
    let mut order = Vec::with_capacity(tree.functions.len());
    while let Some(function) = walk.stack.pop() {
        order.push(function);
        walk.goal = walk.stack.len() + inner_counts[function.index()];
        if !walk.is_done() {
            walk.scope(tree[function].scope);
            walk.statements(tree[function].body);
        }
    }
    order
}

struct Walk<'a> {
    tree: &'a Tree,
    stack: Vec<FunctionId>,
    /// Its height once it has every function directly inside the current one.
    goal: usize,
}

impl Walk<'_> {
    fn is_done(&self) -> bool {
        self.stack.len() == self.goal
    }

    fn scope(&mut self, scope: ScopeId) {
        self.stack.extend(self.tree[scope].declarations.iter().filter_map(|it| it.function));
    }

    fn statements(&mut self, list: List<StmtId>) {
        for &statement in &self.tree[list] {
            if self.is_done() {
                return;
            }
            self.statement(statement);
        }
    }

    fn statement(&mut self, id: StmtId) {
        use StmtKind::*;
        let tree = self.tree;
        match tree[id].kind {
            Empty | Debugger | Break(_) | Continue(_) | SloppyBlockFunction(_) => {}
            Expression(value) | Return { value, .. } => self.expression(value),
            Block(block) => {
                block.scope.into_iter().for_each(|scope| self.scope(scope));
                self.statements(block.body);
            }
            If { condition, then, otherwise } => {
                self.expression(condition);
                self.statement(then);
                self.statement(otherwise);
            }
            DoWhile { body, condition } => {
                self.statement(body);
                self.expression(condition);
            }
            While { condition: first, body } | With { object: first, body, .. } => {
                self.expression(first);
                self.statement(body);
            }
            For { init, condition, next, body } => {
                init.into_iter().for_each(|init| self.statement(init));
                self.all(condition.as_slice());
                self.statement(body);
                next.into_iter().for_each(|next| self.statement(next));
            }
            ForIn(each) | ForOf { each, .. } => {
                self.all(&[each.subject, each.target]);
                self.statement(each.body);
            }
            Switch { tag, cases } => {
                self.expression(tag);
                tree[cases].iter().for_each(|case| self.all(case.label.as_slice()));
                tree[cases].iter().for_each(|case| self.statements(case.body));
            }
            TryCatch { body, handler: second, .. } | TryFinally { body, finalizer: second } => {
                self.statement(body);
                self.statement(second);
            }
            InitializeMembers(class) => {
                tree[class].instance_fields.iter().for_each(|it| self.expression(it.value))
            }
            InitializeStatics(class) => {
                for element in &tree[class].static_elements {
                    match *element {
                        StaticElement::Field(field) => self.expression(field.value),
                        StaticElement::Block(block) => self.statement(block),
                    }
                }
            }
        }
    }

    fn all(&mut self, expressions: &[ExprId]) {
        expressions.iter().for_each(|&expression| self.expression(expression));
    }

    fn expression(&mut self, id: ExprId) {
        use ExprKind::*;
        let tree = self.tree;
        match tree[id].kind {
            Literal(_)
            | RegExp { .. }
            | Variable(_)
            | This
            | TemplateObject(_)
            | SuperProperty { .. }
            | SuperCall { .. }
            | SuperCallForwardArgs(_) => {}
            Function(function) => self.stack.push(function),
            Class(class) => self.class(&tree[class]),
            Object { properties, .. } => self.object(&tree[properties]),
            Array(values)
            | Template { substitutions: values, .. }
            | Runtime { arguments: values, .. } => self.all(&tree[values]),
            Call { callee, arguments, .. } | New { callee, arguments } => {
                self.expression(callee);
                self.all(&tree[arguments]);
            }
            OptionalChain(value)
            | Spread { value, .. }
            | Unary { operand: value, .. }
            | Count { target: value, .. }
            | Yield(value)
            | YieldStar(value)
            | Await(value)
            | Throw(value) => self.expression(value),
            Assign { target, value, .. }
                if matches!(tree[target].kind, Array(_) | Object { .. }) =>
            {
                self.all(&[value, target])
            }
            Property { object: left, key: right, .. }
            | Binary { left, right, .. }
            | Compare { left, right, .. }
            | Assign { target: left, value: right, .. }
            | CompoundAssign { target: left, value: right, .. } => self.all(&[left, right]),
            Import { specifier, options, .. } => {
                self.expression(specifier);
                self.all(options.as_slice());
            }
            Nary { first, rest, .. } => {
                self.expression(first);
                tree[rest].iter().for_each(|operand| self.expression(operand.value));
            }
            Conditional { condition, then, otherwise } => self.all(&[condition, then, otherwise]),
            ConditionalChain { arms, otherwise } => {
                tree[arms].iter().for_each(|arm| self.all(&[arm.condition, arm.then]));
                self.expression(otherwise);
            }
        }
    }

    /// Up to the first computed key, accessors wait for the other properties. A spread that comes
    /// first does not count as one.
    fn object(&mut self, mut properties: &[Property]) {
        if let [Property { kind: PropertyKind::Spread, value, .. }, rest @ ..] = properties {
            self.expression(*value);
            properties = rest;
        }
        let fixed = properties.iter().take_while(|property| !property.computed).count();
        let mut accessors = Vec::new();
        for property in &properties[..fixed] {
            match property.kind {
                PropertyKind::Getter => accessors.push((property.key, false, property.value)),
                PropertyKind::Setter => accessors.push((property.key, true, property.value)),
                _ => self.expression(property.value),
            }
        }
        self.accessor_pairs(accessors);
        properties[fixed..].iter().for_each(|property| self.all(&[property.key, property.value]));
    }

    /// Each is a key, whether it is the setter, and its function. A pair is defined getter first,
    /// where the first of the two stands.
    fn accessor_pairs(&mut self, accessors: Vec<(ExprId, bool, ExprId)>) {
        let mut places = rustc_hash::FxHashMap::default();
        let mut pairs: Vec<[Vec<ExprId>; 2]> = Vec::new();
        for (key, is_setter, function) in accessors {
            let Some(Literal::String(name)) = self.tree.literal(key) else { continue };
            let place = *places.entry(name).or_insert(pairs.len());
            if place == pairs.len() {
                pairs.push(Default::default());
            }
            pairs[place][usize::from(is_setter)].push(function);
        }
        pairs.iter().flatten().for_each(|functions| self.all(functions));
    }

    fn class(&mut self, class: &Class) {
        let mut accessors = Vec::new();
        for member in &class.private_members {
            match member.kind {
                MemberKind::Field => {}
                MemberKind::Method => self.expression(member.value),
                kind => accessors.push((member.key, kind == MemberKind::Setter, member.value)),
            }
        }
        self.all(class.extends.as_slice());
        self.stack.push(class.constructor);
        for member in &class.public_members {
            self.expression(member.key);
            if member.kind != MemberKind::Field {
                self.expression(member.value);
            }
        }
        self.accessor_pairs(accessors);
        self.stack.extend(class.instance_initializer);
        self.stack.extend(class.static_initializer);
    }
}
