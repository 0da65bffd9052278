//! What processes cost the machine.

use std::time::Duration;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    /// User and system time together.
    pub cpu: Duration,
    pub resident_bytes: u64,
}

impl Usage {
    /// What these processes have used so far.
    pub fn of(pids: &[u32]) -> Self {
        let pids: Vec<Pid> = pids.iter().copied().map(Pid::from_u32).collect();
        let system = look_at(ProcessesToUpdate::Some(&pids));
        let total = |of: fn(&Process) -> u64| system.processes().values().map(of).sum();
        Self {
            cpu: Duration::from_millis(total(Process::accumulated_cpu_time)),
            resident_bytes: total(Process::memory),
        }
    }

    /// The CPU time spent after `earlier`, and the memory now.
    pub fn since(self, earlier: Self) -> Self {
        Self { cpu: self.cpu.saturating_sub(earlier.cpu), ..self }
    }

    /// NaN if no process was watched.
    pub fn cpu_micros_per(self, count: u64) -> f64 {
        if self.resident_bytes == 0 { f64::NAN } else { self.cpu.as_secs_f64() * 1e6 / count as f64 }
    }

    /// The memory gained since `earlier`, shared among so many sockets.
    pub fn kib_per_socket(self, earlier: Self, sockets: usize) -> f64 {
        (self.mib() - earlier.mib()) * 1024.0 / sockets as f64
    }

    pub fn mib(self) -> f64 {
        self.resident_bytes as f64 / f64::from(1 << 20)
    }
}

/// A process and its children.
pub fn family(parent: u32) -> Vec<u32> {
    let system = look_at(ProcessesToUpdate::All);
    let children = system.processes().values().filter(|process| process.parent() == Some(Pid::from_u32(parent)));
    children.map(|child| child.pid().as_u32()).chain([parent]).collect()
}

fn look_at(processes: ProcessesToUpdate<'_>) -> System {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    system.refresh_processes_specifics(processes, true, wanted);
    system
}

/// The machine, in a sentence.
pub fn hardware() -> String {
    let mut system = System::new();
    system.refresh_cpu_all();
    system.refresh_memory();
    let (cores, gib) = (system.cpus().len(), system.total_memory() as f64 / f64::from(1 << 30));
    let model = system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand().trim());
    format!("{cores} cores of {model}, {gib:.0} GiB, {}", System::kernel_long_version())
}
