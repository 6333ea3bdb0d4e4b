# The sine's table agrees with libm on every float in its range, which is too slow unoptimised.
cargo test --release -p quake-math --lib -- --ignored
