//! A process and all that it starts: their memory, and their end.

use std::collections::HashSet;
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Listing the machine's processes is slow, so it is done at most this often.
const LISTING_PAUSE: Duration = Duration::from_millis(20);

/// A process, its descendants, and on Unix the rest of its process group. Dropping it ends them all.
pub(super) struct Tree {
    root: Pid,
    system: System,
    /// The members besides the root at the latest listing, each with its start, as numbers are used
    /// again. One that has been seen stays a member when its parent ends.
    others: HashSet<(Pid, u64)>,
    /// When the root started, in seconds since 1970.
    started: u64,
    next_listing: Instant,
    sampled_peak: u64,
    /// Set once the members are killed.
    cpu_time_of_killed: Option<Duration>,
}

impl Tree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let started = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let system = System::new().map_err(|error| io::Error::other(error.to_string()))?;
        let child = group::lead(command).spawn()?;
        let mut tree = Self {
            root: Pid::from_u32(child.id()),
            system,
            others: HashSet::new(),
            started,
            next_listing: Instant::now() + LISTING_PAUSE,
            sampled_peak: 0,
            cpu_time_of_killed: None,
        };
        tree.sample();
        Ok((child, tree))
    }

    /// Looks at the memory in use.
    pub(super) fn sample(&mut self) {
        self.sampled_peak = self.sampled_peak.max(high_water_mark(self.root).unwrap_or(0));
        if Instant::now() >= self.next_listing {
            let start = Instant::now();
            self.list();
            let all = self.others().chain(self.system.process(self.root));
            self.sampled_peak = self.sampled_peak.max(all.map(Process::memory).sum());
            self.next_listing = Instant::now() + LISTING_PAUSE.max(5 * start.elapsed());
        }
    }

    /// The most resident bytes of all members together that were seen.
    pub(super) fn sampled_peak(&self) -> u64 {
        self.sampled_peak
    }

    /// The same, where the system has `reported` the peak of the largest member. Linux starts that
    /// figure from the peak of the parent, so it tells nothing unless it is greater.
    pub(super) fn peak(&self, reported: u64) -> Option<u64> {
        let inherited = high_water_mark(Pid::from_u32(std::process::id())).unwrap_or(0);
        // The kernel's counts of pages are approximate.
        let own = if reported > inherited + inherited / 8 { reported } else { 0 };
        Some(own.max(self.sampled_peak)).filter(|&peak| peak > 0)
    }

    /// Ends all members, once.
    pub(super) fn kill(&mut self) {
        if self.cpu_time_of_killed.is_some() {
            return;
        }
        // A descendant outside the group is found only while its parent lives, so this comes first.
        self.list();
        group::kill(self.root);
        for process in self.others().chain(self.system.process(self.root)) {
            process.kill();
        }
        let milliseconds = self.others().map(Process::accumulated_cpu_time).sum();
        self.cpu_time_of_killed = Some(Duration::from_millis(milliseconds));
    }

    /// The processor time of the members for which the root never waited, and which is not in its own.
    pub(super) fn cpu_time_of_killed(&self) -> Duration {
        self.cpu_time_of_killed.unwrap_or_default()
    }

    fn others(&self) -> impl Iterator<Item = &Process> {
        self.others.iter().filter_map(|&(pid, _)| self.system.process(pid))
    }

    fn list(&mut self) {
        let figures = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, figures);
        let key = |process: &Process| (process.pid(), process.start_time());
        let mut members = HashSet::from([self.root]);
        loop {
            // Windows keeps the number of a parent that has ended, which a member may now have.
            let is_child = |process: &Process| {
                process.parent().is_some_and(|parent| members.contains(&parent))
                    && (cfg!(unix) || process.start_time() >= self.started)
            };
            let is_member = |process: &&Process| {
                is_child(process)
                    || self.others.contains(&key(process))
                    || group::has(self.root, process.pid())
            };
            let unknown = self.system.processes().values().filter(|p| !members.contains(&p.pid()));
            let found: Vec<_> = unknown.filter(is_member).map(Process::pid).collect();
            if found.is_empty() {
                break;
            }
            members.extend(found);
        }
        members.remove(&self.root);
        self.others = members.iter().filter_map(|&pid| self.system.process(pid)).map(key).collect();
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The most resident bytes that a process has had, which only Linux tells of one that is running.
fn high_water_mark(process: Pid) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use nix::sys::signal::{Signal, killpg};
    use nix::unistd::{Pid, getpgid};

    fn raw(process: sysinfo::Pid) -> Pid {
        Pid::from_raw(process.as_u32() as i32)
    }

    pub(super) fn lead(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    pub(super) fn has(leader: sysinfo::Pid, process: sysinfo::Pid) -> bool {
        getpgid(Some(raw(process))) == Ok(raw(leader))
    }

    /// The group may be empty already.
    pub(super) fn kill(leader: sysinfo::Pid) {
        killpg(raw(leader), Signal::SIGKILL).unwrap_or_default();
    }
}

/// Windows needs no groups, as a process stays the child of a parent that has ended.
#[cfg(not(unix))]
mod group {
    use std::process::Command;

    use sysinfo::Pid;

    pub(super) fn lead(command: &mut Command) -> &mut Command {
        command
    }

    pub(super) fn has(_leader: Pid, _process: Pid) -> bool {
        false
    }

    pub(super) fn kill(_leader: Pid) {}
}
