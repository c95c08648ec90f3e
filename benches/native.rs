//! Times one pass natively, on a listing or source from standard input, and measures its peak memory.
//! `npm run bench` runs this as `native PASS`, and reads the JSON line that it prints.

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use borescope::workload::Workload;

const TIME_BUDGET: Duration = Duration::from_millis(200);
const LEAST_RUNS: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(pass) = std::env::args().nth(1).filter(|pass| pass != "--bench") else {
        eprintln!("This is one part of `npm run bench`.");
        return Ok(());
    };
    let text = std::io::read_to_string(std::io::stdin())?;
    let workload = (pass != "compiler").then(|| Workload::new(&text)).transpose()?;
    let run = || workload.as_ref().map_or_else(|| Workload::compile(&text), |it| it.run(&pass));
    let timed = || {
        let start = Instant::now();
        run().map(|()| start.elapsed().as_secs_f64() * 1e3)
    };
    let first = timed()?;

    let before = IN_USE.load(Relaxed);
    PEAK.store(before, Relaxed);
    run()?;
    let bytes = PEAK.load(Relaxed) - before;

    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < LEAST_RUNS || start.elapsed() < TIME_BUDGET {
        times.push(timed()?);
    }
    times.sort_by(f64::total_cmp);
    let (best, warm) = (times[0], times[times.len() / 2]);
    println!(r#"{{"first": {first}, "warm": {warm}, "best": {best}, "bytes": {bytes}}}"#);
    Ok(())
}

static IN_USE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// There is one thread, so plain loads and stores will do, and cost the timings next to nothing.
fn count(change: isize) {
    let in_use = IN_USE.load(Relaxed) + change;
    IN_USE.store(in_use, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(in_use), Relaxed);
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}
