//! The declarations of `quake.h`, as cbindgen lays them out.

/// A declaration of a function.
pub struct Function {
    pub returns: String,
    pub name: String,
    pub parameters: Vec<Parameter>,
}

/// One of a function's parameters.
pub struct Parameter {
    /// As the header has it, such as `const uint8_t *bytes`.
    pub declaration: String,
    pub name: String,
}

impl Parameter {
    fn parse(declaration: &str) -> Self {
        // A pointer to an array or a function has its name in the first brackets.
        let (_, name) = split_name(declaration.split(')').next().unwrap_or_default());
        Self { declaration: declaration.into(), name: name.into() }
    }

    pub fn is_pointer(&self) -> bool {
        self.declaration.contains('*')
    }

    /// What it points to, unless that is a function or an array.
    pub fn pointee(&self) -> Option<&str> {
        Some(self.declaration.strip_suffix(&self.name)?.strip_suffix('*')?.trim_end())
    }
}

/// What the header declares.
pub struct Header {
    code: String,
}

impl Header {
    pub fn new(text: &str) -> Self {
        let is_code = |line: &&str| !["//", "#", "/*", "*"].iter().any(|start| line.starts_with(start));
        Self { code: text.lines().map(str::trim).filter(is_code).collect::<Vec<_>>().join(" ") }
    }

    pub fn functions(&self) -> impl Iterator<Item = Function> {
        self.code.split([';', '{']).filter_map(|statement| {
            let (front, parameters) = statement.trim().strip_suffix(')')?.split_once('(')?;
            let (returns, name) = split_name(front);
            let parameters = parameters.split(", ").filter(|&text| text != "void").map(Parameter::parse);
            name.starts_with("quake_").then(|| Function {
                returns: returns.trim_end().into(),
                name: name.into(),
                parameters: parameters.collect(),
            })
        })
    }

    /// Whether C can take the size of a type.
    pub fn is_complete(&self, kind: &str) -> bool {
        kind != "void"
            && (!kind.starts_with("struct") || kind.ends_with('*') || self.code.contains(&format!("{kind} {{")))
    }

    /// Whether a type is a struct that starts with its own size.
    pub fn is_descriptor(&self, kind: &str) -> bool {
        self.code.contains(&format!("{kind} {{ uint32_t size;"))
    }
}

/// A type, and the name that follows it.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len())
}
