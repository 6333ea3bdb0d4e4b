//! One entity, and its values as the types that game code sees.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use nom::Parser;
use nom::character::complete::{digit0, digit1, one_of};
use nom::combinator::{opt, recognize};
use quake_math::Vec3;

/// A key and its value, as written but for spaces after the key and the kind of line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// The key.
    pub key: Cow<'a, [u8]>,
    /// The value, with its backslashes.
    pub value: Cow<'a, [u8]>,
}

/// Something placed in a map. The getters take the last field with the key, whose case matters, as engines do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entity<'a> {
    /// Its fields in order, repeated keys included.
    pub fields: Vec<Field<'a>>,
}

impl<'a> Entity<'a> {
    /// A value as written. Use this for paths, such as `wad`.
    pub fn get(&self, key: impl AsRef<[u8]>) -> Option<&[u8]> {
        self.fields.iter().rfind(|field| *field.key == *key.as_ref()).map(|field| &*field.value)
    }

    /// Gives `key` this value and no other.
    pub fn set(&mut self, key: impl Into<Cow<'a, [u8]>>, value: impl Into<Cow<'a, [u8]>>) {
        let field = Field { key: key.into(), value: value.into() };
        let place = self.fields.iter().position(|old| old.key == field.key).unwrap_or(self.fields.len());
        self.remove(&field.key);
        self.fields.insert(place, field);
    }

    /// Removes every field with this key.
    pub fn remove(&mut self, key: impl AsRef<[u8]>) {
        self.fields.retain(|field| *field.key != *key.as_ref());
    }

    /// A value as a string in the game: `\n` is a new line, and a backslash with any other byte is one backslash.
    pub fn text(&self, key: impl AsRef<[u8]>) -> Option<Cow<'_, [u8]>> {
        self.get(key).map(unescape)
    }

    /// A value as a number. As with C's `atof`, whatever follows the number is ignored, and other text is 0.
    pub fn number(&self, key: impl AsRef<[u8]>) -> Option<f32> {
        self.get(key).map(|value| leading_number(value) as f32)
    }

    /// A value as a whole number, such as `spawnflags`. Any fraction is dropped.
    pub fn integer(&self, key: impl AsRef<[u8]>) -> Option<i32> {
        self.get(key).map(|value| leading_number(value) as i32)
    }

    /// A value as three numbers. Those that are left out are 0.
    pub fn vector(&self, key: impl AsRef<[u8]>) -> Option<Vec3> {
        self.get(key).map(vector)
    }

    /// The `classname`, or nothing.
    pub fn classname(&self) -> &[u8] {
        self.get("classname").unwrap_or_default()
    }

    /// The `origin`, or zero.
    pub fn origin(&self) -> Vec3 {
        self.vector("origin").unwrap_or_default()
    }

    /// Pitch, yaw and roll from `angles`, or a yaw from `angle`, whichever comes last; or zero.
    pub fn angles(&self) -> Vec3 {
        let angles = |field: &Field<'_>| match &*field.key {
            b"angles" => Some(vector(&field.value)),
            b"angle" => Some(Vec3::new(0.0, leading_number(&field.value) as f32, 0.0)),
            _ => None,
        };
        self.fields.iter().rev().find_map(angles).unwrap_or_default()
    }

    /// The number of its brush model, from a `model` such as `*3`. The map need not have that many.
    pub fn brush_model(&self) -> Option<usize> {
        str::from_utf8(self.get("model")?.strip_prefix(b"*")?).ok()?.trim().parse().ok()
    }

    /// The paths in `wad`, which lists the archives that hold the map's textures.
    pub fn wads(&self) -> impl Iterator<Item = &[u8]> {
        let paths = self.get("wad").unwrap_or_default().split(|&byte| byte == b';');
        paths.map(<[u8]>::trim_ascii).filter(|path| !path.is_empty())
    }

    /// The fields as an engine hands them to game code: `angle` becomes `angles`, `light` becomes `light_lev`, keys
    /// that start with `_` are left out, and values are as from [`Self::text`].
    pub fn game_fields(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields.iter().filter_map(|Field { key, value }| {
            let (key, value): (&[u8], _) = match &**key {
                [b'_', ..] => return None,
                b"angle" => (b"angles", Cow::Owned([b"0 ", &**value, b" 0"].concat())),
                b"light" => (b"light_lev", unescape(value)),
                key => (key, unescape(value)),
            };
            Some(Field { key: Cow::Borrowed(key), value })
        })
    }
}

fn unescape(value: &[u8]) -> Cow<'_, [u8]> {
    if !value.contains(&b'\\') {
        return Cow::Borrowed(value);
    }
    let mut bytes = value.iter().copied();
    let next = || bytes.next().map(|byte| if byte == b'\\' && bytes.next() == Some(b'n') { b'\n' } else { byte });
    core::iter::from_fn(next).collect()
}

fn leading_number(text: &[u8]) -> f64 {
    let sign = || opt(one_of::<_, _, ()>("+-"));
    let exponent = opt((one_of("eE"), sign(), digit1));
    let number = recognize((sign(), digit0, opt((one_of("."), digit0)), exponent)).parse(text.trim_ascii_start());
    number.ok().and_then(|(_, number)| str::from_utf8(number).ok()?.parse().ok()).unwrap_or(0.0)
}

fn vector(text: &[u8]) -> Vec3 {
    let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    core::array::from_fn(|_| words.next().map_or(0.0, leading_number) as f32).into()
}
