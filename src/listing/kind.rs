//! Tells a listing from JavaScript by its text, since a file's name may say either.
//!
//! JavaScript may quote a whole listing, and may have syntax errors, so it is not parsed. Its
//! comments, strings and templates are blanked, and what is left is searched for a line that only
//! a listing has. A few listings, such as `LdaZero`, are JavaScript too: they have no other lines.

use super::draft::DIRECTIVES;
use super::line::{lines, split_word, with_line_feeds};
use super::mnemonic;
use super::numbering::without_line_numbers;
use super::scan::{Item, Scanner};
use crate::bytecode::Register;

/// Whether a text is a listing, or a page that holds one, rather than JavaScript.
pub fn is_listing(text: &str) -> bool {
    let text = with_line_feeds(text.into());
    let text = without_line_numbers(&text);
    let mut quoting = Quoting::default();
    let (mut has_mnemonic, mut has_other_text) = (false, false);
    for line in lines(&text, 1) {
        match Scanner::default().item(&quoting.blank(&line.text)) {
            Item::Header { .. } | Item::Field(..) | Item::Collapsed(_) => return true,
            Item::Instruction(line) => {
                let is_known = line.mnemonic.is_some() || mnemonic::is_mistyped(line.name);
                let has_columns =
                    line.address.is_some() || line.position.is_some() || line.bytes.len() > 1;
                let has_register = Register::named(split_word(line.operands).0).is_some();
                if is_known && !line.is_golden && (has_columns || has_register) {
                    return true;
                }
                has_mnemonic |= is_known;
            }
            Item::Directive(name, _) if DIRECTIVES.contains(&name) => {}
            Item::Blank | Item::Label(_) | Item::Gap | Item::Divider => {}
            _ => has_other_text = true,
        }
    }
    has_mnemonic && !has_other_text
}

/// What a JavaScript lexer would be inside of, innermost last.
#[derive(Default)]
struct Quoting {
    open: Vec<Within>,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Comment,
    Quotes(char),
    RegExp,
    /// A regular expression's `[…]`.
    Class,
    /// A template's `${…}`, or braces inside that.
    Braces,
}

impl Quoting {
    /// A line without its comments, and with nothing between its quotes.
    fn blank(&mut self, line: &str) -> String {
        let mut code = String::new();
        if self.open.is_empty() && line.trim_start().starts_with("```") {
            return code;
        }
        let mut rest = line.chars().peekable();
        let mut continues = false;
        while let Some(c) = rest.next() {
            let mut next_is = |wanted: char| rest.next_if_eq(&wanted).is_some();
            match (self.open.last().copied(), c) {
                (Some(Within::Comment), '*') if next_is('/') => drop(self.open.pop()),
                (Some(Within::Comment), _) => {}
                (None | Some(Within::Braces), '/') if next_is('/') => break,
                (None | Some(Within::Braces), '/') if next_is('*') => {
                    self.open.push(Within::Comment)
                }
                (None | Some(Within::Braces), _) => {
                    self.take_code(c, &code);
                    code.push(c);
                }
                (_, '\\') => continues = rest.next().is_none(),
                (Some(Within::Quotes('`')), '$') if next_is('{') => self.open.push(Within::Braces),
                (Some(Within::Quotes(quote)), _) if c == quote => {
                    self.open.pop();
                    code.push(c);
                }
                (Some(Within::RegExp), '[') => self.open.push(Within::Class),
                (Some(Within::RegExp), '/') | (Some(Within::Class), ']') => drop(self.open.pop()),
                _ => {}
            }
        }
        let ends_with_line = |within: &mut Within| {
            matches!(within, Within::Quotes('"' | '\'') | Within::RegExp | Within::Class)
        };
        while !continues && self.open.pop_if(ends_with_line).is_some() {}
        code
    }

    fn take_code(&mut self, c: char, before: &str) {
        let expects_operand = || {
            let before = before.trim_end();
            before.ends_with("return")
                || before.chars().next_back().is_none_or(|c| "(,=:[!&|?{;>".contains(c))
        };
        match c {
            '"' | '\'' | '`' => self.open.push(Within::Quotes(c)),
            '/' if expects_operand() => self.open.push(Within::RegExp),
            '{' if !self.open.is_empty() => self.open.push(Within::Braces),
            '}' => drop(self.open.pop()),
            _ => {}
        }
    }
}
