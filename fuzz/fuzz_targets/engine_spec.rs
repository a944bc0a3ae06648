//! Any text as the value of `--engine`. Nothing is run.
#![no_main]

use octello::fuzzing::EngineSpec;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Ok(spec) = input.parse::<EngineSpec>() else { return };
    assert!(!spec.program.is_empty());
    // A line break would smuggle a command to the engine.
    assert!(spec.options.iter().all(|(name, value)| !format!("{name}{value}").contains('\n')));
    let stored = serde_json::to_string(&spec).unwrap();
    assert_eq!(serde_json::from_str::<EngineSpec>(&stored).unwrap(), spec);
});
