//! The peak resident memory of a piece of work, where Linux tells it.

fn status_mebibytes(field: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix(field))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kibibytes / 1024.0)
}

/// The process's peak in MiB while `work` ran. Memory that the allocator kept from earlier work
/// counts too, so measure before anything else has run.
pub fn peak_of(work: impl FnOnce()) -> Option<f64> {
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    work();
    status_mebibytes("VmHWM:")
}
