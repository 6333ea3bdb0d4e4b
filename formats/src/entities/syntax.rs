//! The grammar of entity text.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::{Entity, Field};
use crate::{Error, Part, Result, read};

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    Text(&'a [u8]),
    End,
}

pub(super) fn parse(text: &[u8]) -> Result<Vec<Entity<'_>>> {
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, b'{', ..] | [b'{', 0, ..] = text {
        return Err(Part::new("entity text").unsupported("it is UTF-16; save it as UTF-8 or in an 8-bit encoding"));
    }
    let text = read::until_nul(text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text));
    let mut scanner = Scanner { text, rest: text, token: text };
    let (mut entities, mut fields) = (Vec::new(), Vec::new());
    loop {
        match scanner.next()? {
            Token::End => return Ok(entities),
            Token::Open => scanner.fields(&mut fields)?,
            other => return Err(scanner.unexpected("{", other)),
        }
        entities.push(Entity { fields: fields.split_off(0) });
    }
}

struct Scanner<'a> {
    text: &'a [u8],
    /// What follows the latest token.
    rest: &'a [u8],
    /// The text from the latest token on.
    token: &'a [u8],
}

impl<'a> Scanner<'a> {
    /// Reads up to an entity's closing brace.
    fn fields(&mut self, fields: &mut Vec<Field<'a>>) -> Result<()> {
        let opening = self.token;
        loop {
            let key = match self.next()? {
                Token::Text(key) => key,
                Token::Close => return Ok(()),
                Token::End => return Err(self.line(opening).invalid("the entity that opens here has no }")),
                Token::Open => return Err(self.unexpected("a key or }", Token::Open)),
            };
            let place = self.token;
            let Token::Text(value) = self.next()? else {
                return Err(self.line(place).invalid(format!("the key {} has no value", excerpt(key))));
            };
            // Quirk: spaces at the end of a key are cut.
            let key = &key[..key.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)];
            fields.push(Field { key: with_line_feeds(key), value: with_line_feeds(value) });
        }
    }

    #[inline]
    fn next(&mut self) -> Result<Token<'a>> {
        loop {
            self.token = &self.rest[self.rest.iter().take_while(|&&byte| byte <= b' ').count()..];
            let (rest, token) = match self.token {
                [] => return Ok(Token::End),
                [b'{', rest @ ..] => (rest, Some(Token::Open)),
                [b'}', rest @ ..] => (rest, Some(Token::Close)),
                [b'/', b'/' | b'*', ..] => (self.closed(comment, "a comment has no */")?.0, None),
                _ => self.closed(text, "a quote is not closed").map(|(rest, text)| (rest, Some(Token::Text(text))))?,
            };
            self.rest = rest;
            if let Some(token) = token {
                return Ok(token);
            }
        }
    }

    /// Runs a parser that can fail only by reaching the end of the text.
    #[inline]
    fn closed(&self, parser: impl Fn(&'a [u8]) -> Lexed<'a>, fault: &'static str) -> Result<(&'a [u8], &'a [u8])> {
        parser(self.token).map_err(|_| self.line(self.token).invalid(fault))
    }

    /// The line on which `tail`, an end of the text, starts.
    #[cold]
    fn line(&self, tail: &[u8]) -> Part {
        let before = with_line_feeds(&self.text[..self.text.len() - tail.len()]);
        Part::new("entity text, line").at(before.split(|&byte| byte == b'\n').count())
    }

    #[cold]
    fn unexpected(&self, expected: &str, found: Token<'_>) -> Error {
        let found = if let Token::Text(text) = found { text } else { &self.token[..1] };
        self.line(self.token).invalid(format!("expected {expected} but found {}", excerpt(found)))
    }
}

type Lexed<'a> = IResult<&'a [u8], &'a [u8], ()>;

fn comment(input: &[u8]) -> Lexed<'_> {
    let line = (tag("//"), take_till(|byte| matches!(byte, b'\r' | b'\n'))).map(|(_, body)| body);
    alt((line, delimited(tag("/*"), take_until("*/"), tag("*/")))).parse(input)
}

#[inline]
fn text(input: &[u8]) -> Lexed<'_> {
    // Quirk: a backslash does not escape a quote, so a path may end in one.
    let quoted = delimited(tag("\""), take_till(|byte| byte == b'"'), tag("\""));
    alt((quoted, take_till1(|byte| matches!(byte, 0..=b' ' | b'{' | b'}' | b'"')))).parse(input)
}

/// Text with every kind of line end as a line feed, so that it does not matter how the file was saved.
#[inline]
fn with_line_feeds(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\r') {
        return Cow::Borrowed(text);
    }
    let mut lines = text.split(|&byte| byte == b'\r');
    let mut joined = lines.next().unwrap_or_default().to_vec();
    for line in lines {
        joined.push(b'\n');
        joined.extend(line.strip_prefix(b"\n").unwrap_or(line));
    }
    Cow::Owned(joined)
}

fn excerpt(text: &[u8]) -> alloc::string::String {
    const SHOWN: usize = 32;
    format!("\"{}{}\"", text[..text.len().min(SHOWN)].escape_ascii(), if text.len() > SHOWN { "..." } else { "" })
}
