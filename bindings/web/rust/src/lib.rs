//! The wasm module of libquake's npm package. It converts, and has no logic of its own.
//!
//! Only the TypeScript in `../src` calls it: each module here has one of the same name there, which holds the public
//! types, their defaults and their documentation.

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("RUSTFLAGS hides the flag in .cargo/config.toml: add `-C target-feature=+simd128` to it");

mod collision;
mod exchange;
mod files;
mod mixer;
mod movement;
mod picture;
mod renderer;
mod scenery;

/// An error reaches JavaScript as an exception with its message.
type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;

fn error(message: impl AsRef<str>) -> wasm_bindgen::JsError {
    wasm_bindgen::JsError::new(message.as_ref())
}
