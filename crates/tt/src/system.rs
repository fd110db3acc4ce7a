//! What the operating system says of its memory.

use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that this process could still use.
pub(crate) fn available_memory() -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing_more);
    let on_machine = system.available_memory();
    // A group's `free_memory` counts cached files as used, although they give way on demand.
    let group = system.process(own).and_then(Process::cgroup_limits);
    let in_group = group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    // A system that does not know says 0.
    (on_machine > 0).then_some(on_machine.min(in_group))
}
