//! Reads `quake.h`, and writes a header that wraps each of its functions for the C tests.
//!
//! Before a wrapper makes the test's call, it makes that call again and again with one argument spoilt: each pointer
//! NULL, each length too large, each run of bytes too short, and each descriptor of the wrong size. If the real call
//! then succeeds, those must all have been refused with their outputs untouched, and the wrapper prints the function's
//! name. A function that no test prints is not tested. `bindings/c/tests/misuse.h` has the macros that this uses.

mod header;

use std::io;

use header::{Function, Header, Parameter};

/// Pointers that may be NULL in any function.
const OPTIONAL: [&str; 8] = ["context", "enemy_height", "error", "extras", "game", "jobs", "outcome", "plays"];

/// Pointers that may be NULL in one function.
const OPTIONAL_IN: [(&str, &str); 1] = [("quake_mixer_set_sample", "sample")];

/// Functions for which one byte can be enough, at least in the tests' tiny maps.
const CONTENT_WITH_A_BYTE: [&str; 5] = [
    "quake_pak_load_directory",
    "quake_q2_bsp_checksum",
    "quake_q2_map_any_leaf_in_set",
    "quake_q2_map_cluster_set",
    "quake_q2_portals_area_bits",
];

fn is_length(parameter: &Parameter) -> bool {
    parameter.declaration.starts_with("size_t")
        && !parameter.is_pointer()
        && !["entity", "first", "index", "pusher"].contains(&parameter.name.as_str())
}

/// A call of `function`, with `value` in place of the parameter named `spoilt`.
fn call(function: &Function, spoilt: &str, value: &str) -> String {
    let arguments = function.parameters.iter().map(|each| if each.name == spoilt { value } else { &each.name });
    format!("{}({})", function.name, arguments.collect::<Vec<_>>().join(", "))
}

/// The statements that misuse a function's arguments, one at a time.
fn misuses(header: &Header, function: &Function) -> Vec<String> {
    let mut statements = Vec::new();
    let mut follows_bytes = false;
    for parameter in &function.parameters {
        let name = parameter.name.as_str();
        let with = |value| call(function, name, value);
        if parameter.is_pointer() && !OPTIONAL.contains(&name) && !OPTIONAL_IN.contains(&(&function.name, name)) {
            statements.push(format!("EXPECT({} == QUAKE_ERROR_POINTER);", with("NULL")));
        }
        if let Some(kind) = parameter.pointee().and_then(|kind| kind.strip_prefix("const "))
            && header.is_descriptor(kind)
        {
            let refused = with("&resized");
            statements.push(format!(
                "if ({name}) {{ {kind} resized = *{name}; resized.size = 1; EXPECT({refused} == QUAKE_ERROR_ARGUMENT); }}"
            ));
        }
        if is_length(parameter) {
            statements.push(format!("EXPECT(is_refusal({}));", with("SIZE_MAX")));
            if follows_bytes && name != "frames" && !CONTENT_WITH_A_BYTE.contains(&function.name.as_str()) {
                statements.push(format!("EXPECT({name} == 1 || is_refusal({}));", with("1")));
            }
        }
        follows_bytes = parameter.pointee().is_some_and(|kind| kind.ends_with("uint8_t"));
    }
    statements
}

/// The body of a wrapper for a function that returns a status.
fn checking_body(header: &Header, function: &Function) -> Vec<String> {
    let is_output = |parameter: &&Parameter| {
        let is_written = |kind: &str| (!kind.starts_with("const ") || kind.ends_with('*')) && header.is_complete(kind);
        parameter.name != "error" && parameter.pointee().is_some_and(is_written)
    };
    let for_outputs =
        |action| function.parameters.iter().filter(is_output).map(move |each| format!("{action}({});", each.name));
    // An empty array may be NULL, so a call that has one proves nothing.
    let lengths = function.parameters.iter().filter(|each| is_length(each)).map(|each| format!(" && {}", each.name));

    let mut body = vec!["Trial trial = {0, NULL};".into(), format!("if (1{}) {{", lengths.collect::<String>())];
    body.extend(for_outputs("REMEMBER").chain(misuses(header, function)).chain(for_outputs("EXPECT_UNCHANGED")));
    body.extend(["}".into(), format!("return conclude(&trial, \"{}\", {});", function.name, call(function, "", ""))]);
    body
}

fn wrapper(header: &Header, function: &Function) -> String {
    let Function { returns, name, parameters } = function;
    let (announce, real) = (format!("puts(\"{name}\");"), call(function, "", ""));
    let body = match returns.as_str() {
        "QuakeStatus" => checking_body(header, function),
        "void" => vec![format!("{name}(NULL);"), format!("if ({}) {announce}", parameters[0].name), format!("{real};")],
        _ => vec![announce, format!("return {real};")],
    };
    let declarations: Vec<_> = parameters.iter().map(|parameter| parameter.declaration.as_str()).collect();
    let declarations = if declarations.is_empty() { "void".into() } else { declarations.join(", ") };
    let body = body.join("\n    ");
    format!(
        "static inline {returns} checked_{name}({declarations}) {{\n    {body}\n}}\n#define {name} checked_{name}\n"
    )
}

fn main() -> io::Result<()> {
    let header = Header::new(&io::read_to_string(io::stdin())?);
    println!("#include \"misuse.h\"\n");
    header.functions().for_each(|function| println!("{}", wrapper(&header, &function)));
    Ok(())
}
