fn main() -> std::process::ExitCode {
    siltworks::main()
}
