//! The C interface adds no allocation to a warm frame.
// Every call passes live handles, and pointers to values and slices that outlive it.
#![expect(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use quake::renderer::{entity::*, frame::*, handle::*, jobs::*, map::*, model::*, options::*, target::*};
use quake::status::QUAKE_OK;
use quake_sample::{COLORMAP, MAP, MODEL, PALETTE};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

unsafe extern "C" fn run_in_turn(_context: *mut c_void, count: u32, job: QuakeJob, work: *mut c_void) {
    (0..count).for_each(|index| unsafe { job(work, index) });
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let (mut map, mut model, mut renderer) = (null_mut(), null_mut(), null_mut());
    let (mut color, mut depth) = (vec![0_u32; 320 * 200], vec![0; 320 * 200]);
    let (options, no_error) = (quake_render_options_default(), null_mut());
    let (palette, colormap) = (PALETTE.as_ptr(), COLORMAP.as_ptr());
    unsafe {
        let statuses = [
            quake_render_map_load(MAP.as_ptr(), MAP.len(), null(), &mut map, no_error),
            quake_render_model_load(MODEL.as_ptr(), MODEL.len(), &mut model, no_error),
            quake_renderer_new(&options, palette, PALETTE.len(), colormap, COLORMAP.len(), &mut renderer, no_error),
        ];
        assert_eq!(statuses, [QUAKE_OK; 3]);

        let entities = [QuakeRenderEntity { origin: [-420.0, 0.0, 100.0], ..quake_render_entity_default(model) }; 3];
        let frame = QuakeFrame { entities: entities.as_ptr(), entity_count: 3, ..quake_frame_default(map, 320, 200) };
        let target = quake_target_default(QUAKE_PIXELS_RGBA, color.as_mut_ptr().cast(), depth.as_mut_ptr(), 320, 200);
        let threads = QuakeJobs { run: Some(run_in_turn), context: null_mut(), threads: 3 };
        for jobs in [null(), &raw const threads] {
            let [cold, _, warm] = [(); 3].map(|()| {
                let before = ALLOCATIONS.get();
                assert_eq!(quake_renderer_draw(renderer, &frame, jobs, &target, null_mut(), no_error), QUAKE_OK);
                ALLOCATIONS.get() - before
            });
            assert!(cold > 0 && warm == 0, "{cold} allocations, then {warm}");
        }

        quake_renderer_free(renderer);
        quake_render_model_free(model);
        quake_render_map_free(map);
    }
}
