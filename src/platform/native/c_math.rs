//! Takes the place of the C library's transcendental functions, whose last bits differ from one system to the next.
//!
//! Luau calls them for `math.sin` and its kin, for `^`, and to fold constants. With these, a script gives the same world
//! everywhere. In a browser, Rust's own are these same ones. Microsoft's linker allows no second definition.

#![cfg(not(target_env = "msvc"))]
#![allow(unsafe_code)]

macro_rules! replace {
    ($($name:ident($($argument:ident),+);)+) => {$(
        // SAFETY: it has the name, the type and the meaning of the function that it replaces.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )+};
}

replace! {
    sin(x); cos(x); tan(x); asin(x); acos(x); atan(x); atan2(y, x);
    sinh(x); cosh(x); tanh(x);
    exp(x); log(x); log2(x); log10(x); pow(base, exponent);
}
