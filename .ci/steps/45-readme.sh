# The README's C is a part of the example that is compiled and run.
diff <(sed -n '/^```c$/,/^```$/{/^```/!p}' README.md) <(sed -n '/^static QuakeStatus draw/,/^}/p' bindings/c/examples/picture.c)
