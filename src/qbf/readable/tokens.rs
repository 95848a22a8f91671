//! Reading a formula's text token by token.

use std::fmt::Display;

use super::latex::is_among;
use super::name;
use super::token::{SIGNS, Token, keyword, symbol};
use crate::error::excerpt;
use crate::{Error, Result};

const GREEK: &str = "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu \
                     nu xi pi rho sigma tau upsilon phi varphi chi psi omega";
const FONTS: &str = "text textit textbf textrm textsf texttt textsc mbox mathit mathrm mathsf mathtt \
                     mathbf mathbb mathcal boldsymbol bm operatorname";

/// A reader that stands on one token. Clone it to look further ahead.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    is_latex: bool,
    token: Token,
    /// The text from the token's start, and from its end.
    here: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str, is_latex: bool) -> Result<Self> {
        let mut tokens = Self { text, is_latex, token: Token::End, here: text, rest: text };
        tokens.take().and(Ok(tokens))
    }

    pub(super) fn peek(&self) -> &Token {
        &self.token
    }

    pub(super) fn take(&mut self) -> Result<Token> {
        loop {
            self.rest = self.rest.trim_start();
            self.here = self.rest;
            if let Some(next) = self.read().map_err(|cause| self.error(cause))? {
                return Ok(std::mem::replace(&mut self.token, next));
            }
        }
    }

    /// Takes the token if it is this one.
    pub(super) fn skip(&mut self, token: &Token) -> Result<bool> {
        if self.token == *token { self.take().and(Ok(true)) } else { Ok(false) }
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.offset(), cause)
    }

    /// Where the token starts.
    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.here.len()
    }

    pub(super) fn error_at(&self, offset: usize, cause: impl Display) -> Error {
        Error::new(cause).at_offset(self.text, offset.min(self.text.trim_end().len()))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        self.error(match &self.here[..self.here.len() - self.rest.len()] {
            "" => format!("expected {what}, but the formula ends"),
            found => format!("expected {what}, found `{}`", excerpt(found)),
        })
    }

    /// The next token, or `None` after spacing or a comment.
    fn read(&mut self) -> Result<Option<Token>, String> {
        let Some(first) = self.rest.chars().next() else { return Ok(Some(Token::End)) };
        if name::can_start(first) {
            let token = self.name(String::new(), false)?;
            let word = if let Token::Name { name, barred: false } = &token { name } else { "" };
            return Ok(keyword(word).or(Some(token)));
        }
        if matches!(first, '#' | '%') || self.rest.starts_with("//") {
            self.take_while(|sign| sign != '\n');
            return Ok(None);
        }
        if first == '~' && self.is_latex {
            self.rest = &self.rest[1..];
            return self.tie();
        }
        for (spellings, token) in SIGNS {
            if let Some(rest) = spellings.iter().find_map(|sign| self.rest.strip_prefix(sign)) {
                self.rest = rest;
                return Ok(token.clone());
            }
        }
        match first {
            '\\' => self.command(),
            '0'..='9' => match self.take_while(char::is_alphanumeric) {
                digit @ ("0" | "1") => Ok(Some(Token::Constant(digit == "1"))),
                other => Err(format!("`{}` is no variable: start with a letter", excerpt(other))),
            },
            '^' if self.is_superscript() => Err(name::SUPERSCRIPT.to_owned()),
            '^' => Err("`^` may mean and or xor: write `&` or `xor`".to_owned()),
            char::REPLACEMENT_CHARACTER => Err(crate::files::NOT_UTF8.to_owned()),
            _ => Err(format!("unexpected `{}` in a formula", first.escape_debug())),
        }
    }

    /// Whether the `^` here clings to what is before it, and is LaTeX's or raises a number.
    fn is_superscript(&self) -> bool {
        let raised = self.rest[1..].trim_start_matches('(');
        self.text[..self.offset()].ends_with(|last: char| !last.is_whitespace())
            && (self.is_latex || raised.starts_with(|first: char| first.is_ascii_digit()))
    }

    /// In LaTeX `~` is a space. Read as one where a negation was meant, it would change the formula.
    fn tie(&self) -> Result<Option<Token>, String> {
        let before = &self.text[..self.text.len() - self.here.len()];
        let ends_word =
            before.ends_with(|last: char| last.is_alphanumeric() || ")}".contains(last));
        // No negation stands before a connective, or between a quantifier and its variable.
        let is_quantified = ["\\forall", "\\exists"].iter().any(|word| before.ends_with(word));
        let next = self.rest.trim_start_matches(' ');
        let is_joint = ["\\land", "\\lor", "\\wedge", "\\vee", "=", ":", "."]
            .iter()
            .any(|joint| next.starts_with(joint));
        let is_prefix = ["\\forall", "\\exists"].iter().any(|word| next.starts_with(word));
        if is_quantified || is_joint || ends_word && is_prefix {
            return Ok(None);
        }
        Err("in LaTeX, `~` may be a space or a negation: write `\\,` or `\\neg`".to_owned())
    }

    fn command(&mut self) -> Result<Option<Token>, String> {
        self.rest = &self.rest[1..];
        let command = self.take_while(|letter| letter.is_ascii_alphabetic());
        Ok(Some(match command.to_ascii_lowercase().as_str() {
            // The subscript of `\bar{x}_1` stands outside the braces.
            "bar" | "overline" => match self.braced_word() {
                Some(word) => self.name(word.to_owned(), true)?,
                None => Token::Not,
            },
            "stackrel" | "overset" => {
                self.rest = self.rest.split_once("{=}").ok_or("expected `{=}` after this")?.1;
                Token::Defines
            }
            font if is_among(font, FONTS) => {
                let word = self.braced_word().ok_or("expected one word in braces")?;
                keyword(word).map_or_else(|| self.name(word.to_owned(), false), Ok)?
            }
            letter if is_among(letter, GREEK) => self.name(command.to_owned(), false)?,
            other => symbol(other)
                .ok_or_else(|| format!("unknown LaTeX command `\\{}`", excerpt(command)))?,
        }))
    }

    fn braced_word(&mut self) -> Option<&'a str> {
        let inside = self.rest.trim_start().strip_prefix('{')?.trim_start();
        let (word, after) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphabetic())?);
        self.rest = after.trim_start().strip_prefix('}').filter(|_| !word.is_empty())?;
        Some(word)
    }

    fn name(&mut self, mut name: String, barred: bool) -> Result<Token, String> {
        let has_stem = !name.is_empty();
        if has_stem && self.rest.starts_with(char::is_alphabetic) {
            return Ok(Token::Name { name, barred });
        }
        let (rest, has_bar) = name::extend(&mut name, self.rest)?;
        self.rest = rest;
        if (has_stem || has_bar) && keyword(&name).is_some() {
            return Err(format!("`{name}` is a keyword, so it cannot be a variable"));
        }
        Ok(Token::Name { name, barred: barred != has_bar })
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|sign| !is_part(sign)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }
}
