//! Maps and the files that go with them. A test named `quirk_*` builds a file with an oddity that real ones have.

mod bspx;
mod companions;
mod damage;
mod entities;
mod fixture;
mod geometry;
mod lighting;
mod mesh;
mod repeat;
mod textures;
mod variants;
mod wads;
mod writer;
