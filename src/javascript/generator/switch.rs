//! `switch`. Enough small integers that lie close together get a jump table. Any other case is
//! compared in turn.

use std::collections::BTreeMap;

use super::operators::TypeofTest;
use super::*;
use crate::bytecode::Operand;

const FEWEST_CASES_IN_TABLE: usize = 6;
/// A table has fewer entries than this for each case of the `switch`.
const SPARSEST: i64 = 3;

/// The cases that a jump table leads to.
struct Table {
    jumps: JumpTable,
    /// For each value, the index of the first case that has it.
    cases: BTreeMap<i32, usize>,
}

/// How a case is reached.
#[derive(Clone, Copy)]
enum Entry {
    Jump(Label),
    Table(i32),
    /// An earlier case in the table has its value.
    Never,
}

impl Generator<'_> {
    pub fn switch(&mut self, id: StmtId, tag: ExprId, cases: List<Case>) {
        let cases = &self.tree[cases];
        let mut table = self.table_for(cases);
        let entries: Vec<Entry> = cases
            .iter()
            .enumerate()
            .map(|(index, case)| {
                let value = case.label.and_then(|label| self.tree.case_value(label));
                match value.zip(table.as_ref()).and_then(|(v, table)| table.cases.get_key_value(&v))
                {
                    Some((&value, &first)) if first == index => Entry::Table(value),
                    Some(_) => Entry::Never,
                    None => Entry::Jump(self.code.label()),
                }
            })
            .collect();
        let compares = entries.iter().any(|entry| !matches!(entry, Entry::Table(_)));
        let default = cases.iter().zip(&entries).find_map(|pair| match pair {
            (Case { label: None, .. }, &Entry::Jump(label)) => Some(label),
            _ => None,
        });

        self.stop_at(self.tree[id].position);
        self.value(tag);
        if let Some(table) = &mut table {
            self.freeing(|this| this.dispatch(table, compares));
        }
        if compares {
            let first_always_runs = table.is_none() || self.dialect.trusts_first_comparison;
            self.freeing(|this| this.compare_cases(cases, &entries, first_always_runs));
        }
        let exit = self.code.label();
        self.jump(Opcode::Jump, default.unwrap_or(exit));

        let mut checked_in_all = !0;
        let at_breaks = self.breakable(id, (exit, None), |this| {
            for (case, &entry) in cases.iter().zip(&entries) {
                match (entry, &table) {
                    (Entry::Jump(label), _) => this.code.bind(label),
                    (Entry::Table(value), Some(table)) => this.code.bind_case(table.jumps, value),
                    _ => {}
                }
                checked_in_all &= this.conditionally(|this| this.statements(&this.tree[case.body]));
            }
        });
        if self.dialect.merges_checks_at_jumps {
            checked_in_all &= at_breaks;
        }
        if default.is_some() {
            self.hole_checks.checked = checked_in_all;
        }
        self.code.bind(exit);
    }

    /// A table can serve only the cases before the first whose label might have an effect.
    fn table_for(&mut self, all: &[Case]) -> Option<Table> {
        let tree = self.tree;
        let labels = all.iter().enumerate().filter_map(|(index, case)| Some((index, case.label?)));
        let mut cases = BTreeMap::new();
        for (index, label) in labels.take_while(|&(_, label)| tree.literal(label).is_some()) {
            if let Some(value) = tree.case_value(label) {
                cases.entry(value).or_insert(index);
            }
        }
        let (&lowest, &highest) = (cases.keys().next()?, cases.keys().next_back()?);
        let size = i64::from(highest) - i64::from(lowest) + 1;
        (cases.len() >= FEWEST_CASES_IN_TABLE && size < SPARSEST * all.len() as i64)
            .then(|| Table { jumps: self.code.jump_table(lowest, size as u32), cases })
    }

    /// The tag may be any value, and `SwitchOnSmiNoFeedback` takes only a small integer. So it is
    /// first shown to be a number in that range that `| 0` does not change.
    fn dispatch(&mut self, table: &mut Table, keeps_tag: bool) {
        let integer = self.code.temporary();
        let tag = self.park();
        emit!(self, TestTypeOf, TypeofTest::Number as u32);
        let miss = self.jump_ahead(Opcode::JumpIfFalse);
        let require = |this: &mut Self, test| {
            this.store(integer);
            let mut operands: [Operand; 2] = [tag.into(), this.compare_feedback(None).into()];
            this.code.emit(test, &mut operands);
            this.jump(Opcode::JumpIfFalse, miss);
        };
        let bounds =
            [(i32::MIN, Opcode::TestGreaterThanOrEqual), (i32::MAX, Opcode::TestLessThanOrEqual)];
        for (bound, test) in bounds {
            self.load(tag);
            self.load_smi(bound);
            require(self, test);
        }
        self.load(tag);
        emit!(self, BitwiseOrSmi, 0, self.slot(SlotKind::BinaryOp));
        require(self, Opcode::TestEqualStrict);
        self.load(integer);
        self.code.switch(&mut table.jumps);

        self.code.bind(miss);
        for (&below, &above) in table.cases.keys().zip(table.cases.keys().skip(1)) {
            (below + 1..above).for_each(|gap| self.code.bind_case(table.jumps, gap));
        }
        if keeps_tag {
            self.load(tag);
        }
    }

    fn compare_cases(&mut self, cases: &[Case], entries: &[Entry], first_always_runs: bool) {
        let tag = self.code.temporary();
        let feedback = self.compare_feedback(None);
        self.store(tag);
        let mut certain = (!first_always_runs).then_some(self.hole_checks.checked);
        for (case, &entry) in cases.iter().zip(entries) {
            if let (Some(label), Entry::Jump(body)) = (case.label, entry) {
                self.value(label);
                emit!(self, TestEqualStrict, tag, feedback);
                self.jump(Opcode::JumpIfTrue, body);
                certain.get_or_insert(self.hole_checks.checked);
            }
        }
        self.hole_checks.checked = certain.unwrap_or(self.hole_checks.checked);
    }
}

impl Tree {
    /// `-0` matches what `0` does.
    fn case_value(&self, label: ExprId) -> Option<i32> {
        self.smi(label).or_else(|| (self.literal(label)?.as_number()? == 0.0).then_some(0))
    }
}
