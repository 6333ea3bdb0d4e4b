//! Sharing a frame's work among the host's threads.

use spin::mutex::SpinMutex;

/// A job system. A frame calls [`run`](Self::run) once for each of its stages.
pub trait Jobs {
    /// How many jobs can run at once.
    fn threads(&self) -> usize;

    /// Calls `job` once for each number below `count`, in any order and on any threads, and returns when all have
    /// returned. `count` is at most [`threads`](Self::threads). Jobs never wait for one another.
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync));
}

/// Runs everything on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneThread;

impl Jobs for OneThread {
    fn threads(&self) -> usize {
        1
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(job);
    }
}

/// Runs jobs on rayon's current pool. Draw from inside [`rayon::ThreadPool::install`] to choose the pool, and to
/// save a hand-over at every stage.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Rayon;

#[cfg(feature = "rayon")]
impl Jobs for Rayon {
    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        // Unlike a scope, `join` allocates nothing.
        fn halve(first: usize, count: usize, job: &(dyn Fn(usize) + Sync)) {
            match count {
                0 => {}
                1 => job(first),
                _ => {
                    let half = count / 2;
                    rayon::join(|| halve(first, half, job), || halve(first + half, count - half, job));
                }
            }
        }
        halve(0, count, job);
    }
}

/// Does every task, each with one of the `workers`. Whichever thread is free takes the next.
pub(crate) fn share<W: Send, T>(
    jobs: &dyn Jobs,
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let count = workers.len().min(tasks.size_hint().1.unwrap_or(usize::MAX));
    let (workers, tasks) = (SpinMutex::<_>::new(workers.iter_mut()), SpinMutex::<_>::new(tasks));
    let next_task = || tasks.lock().next();
    jobs.run(count, &|_| {
        let Some(worker) = workers.lock().next() else { return };
        while let Some(task) = next_task() {
            work(worker, task);
        }
    });
}
