use super::GraphTrace;
use crate::analysis::Analysis;
use crate::builder::{BuildOptions, Event, build};
use crate::testing::programs::generate_rich;

#[test]
fn any_step_shows_the_environment_that_the_builder_had() {
    for seed in 0..10 {
        let function = generate_rich(seed, 600);
        let (analysis, options) = (Analysis::new(&function), BuildOptions::default());
        let mut seen = Vec::new();
        let mut observe =
            |event: Event| {
                if let Event::Settled { environment: env, .. } = event {
                    seen.push(env.is_reachable().then(|| {
                        [env.values, &[env.context, env.effect, env.control][..]].concat()
                    }));
                }
            };
        build(&function, &analysis, &options, &mut observe).unwrap();
        let trace = GraphTrace::record(&function, &analysis, &options).unwrap();
        assert!(trace.history.snapshots.len() > 1);
        for (step, slots) in seen.into_iter().enumerate() {
            assert!(
                slots.is_none_or(|slots| slots == trace.history.slots_after(step)),
                "seed {seed}, step {step}"
            );
        }
    }
}
