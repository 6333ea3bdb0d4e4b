//! A renderer's threads.

use std::sync::Mutex;

use quake_renderer_soft::{Jobs, OneThread, Rayon, Renderer};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::{Result, invalid, unpoisoned};

/// The renderer has no use for more.
const MAX_THREADS: i64 = 64;

pub struct Crew {
    /// One for each thread.
    renderers: Vec<Renderer>,
    /// The threads, once they are needed, and the process that they run in.
    pool: Option<(ThreadPool, u32)>,
}

impl Crew {
    pub fn new(threads: i64, renderer: impl Fn() -> Renderer) -> Result<Self> {
        if threads < 1 {
            return Err(invalid(format_args!("threads must be at least 1, not {threads}")));
        }
        Ok(Self { renderers: (0..threads.min(MAX_THREADS)).map(|_| renderer()).collect(), pool: None })
    }

    /// Draws every view. Threads take whole views if there are enough, and otherwise work on each together.
    pub fn share<V>(
        &mut self,
        mut views: impl Send + ExactSizeIterator<Item = V>,
        draw: impl Sync + Fn(&mut Renderer, &dyn Jobs, V) -> Result<()>,
    ) -> Result<()> {
        if let [only] = &mut self.renderers[..] {
            return views.try_for_each(|view| draw(only, &OneThread, view));
        }
        self.forget_inherited_pool();
        let Self { renderers, pool } = self;
        let (pool, _) = match pool {
            Some(pool) => pool,
            None => {
                let started = ThreadPoolBuilder::new().num_threads(renderers.len()).build().map_err(invalid)?;
                pool.insert((started, std::process::id()))
            }
        };
        pool.install(|| {
            if views.len() < renderers.len() {
                return views.try_for_each(|view| draw(&mut renderers[0], &Rayon, view));
            }
            let views = Mutex::new(views);
            renderers.par_iter_mut().try_for_each(|renderer| {
                std::iter::from_fn(|| unpoisoned(views.lock()).next())
                    .try_for_each(|view| draw(renderer, &OneThread, view))
            })
        })
    }

    /// A forked process, as `multiprocessing` makes, has the pool without its threads, and would wait for ever.
    fn forget_inherited_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(_, process)| *process != std::process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}
