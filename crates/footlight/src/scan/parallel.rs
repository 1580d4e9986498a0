//! Runs jobs on several threads, and gives their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Each time that a job ends, `take` is given the results that are next in order, if any are.
pub fn in_parallel<J: Sync, R: Send>(
    jobs: &[J],
    threads: usize,
    run: impl Fn(&J) -> R + Sync,
    mut take: impl FnMut(Vec<R>) -> ControlFlow<()>,
) {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads.min(jobs.len()) {
            let (sender, next, run) = (sender.clone(), &next, &run);
            scope.spawn(move || {
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(job) = jobs.get(index)
                    && sender.send((index, run(job))).is_ok()
                {}
            });
        }
        drop(sender);
        let (mut early, mut taken) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            let ready: Vec<R> = (taken..).map_while(|index| early.remove(&index)).collect();
            taken += ready.len();
            if take(ready).is_break() {
                break;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Continue;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_their_order_when_the_first_job_ends_last() {
        let (barrier, mut results) = (Barrier::new(2), Vec::new());
        let run = |&job: &u32| {
            if job == 0 || job == 3 {
                barrier.wait();
            }
            job
        };
        in_parallel(&[0, 1, 2, 3], 2, run, |ready| {
            results.extend(ready);
            Continue(())
        });
        assert_eq!(results, [0, 1, 2, 3]);
    }
}
