//! Every path against the plain loops, on weights that saturate and wrap.

use std::array::from_fn;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::{add_turned, output, portable, products};
use crate::isa::{Isa, VectorPath, with_isa};
use crate::network::dimensions::{Accumulator, Dense, Row, Turned};

fn check(isa: impl Isa, random: &mut StdRng) {
    let rows: [[Row; 4]; 4] = random.random();
    let rows: Turned = from_fn(|turns| rows[turns].each_ref());
    let mut found: Accumulator = random.random();
    let mut wanted = found;
    add_turned(isa, &mut found, &rows);
    portable::add_turned(&mut wanted, &rows);
    assert_eq!(found, wanted);

    let (inputs, weights): (_, Dense) = (found.map(|lane| lane & 127), random.random());
    let hidden = products(isa, &inputs, &weights);
    assert_eq!(hidden, portable::products(&inputs, &weights));

    let (weights, direct) = (random.random(), random.random());
    let terms = [(&found, &direct), (&inputs, &found)];
    assert_eq!(output(isa, &hidden, &weights, terms), portable::output(&hidden, &weights, terms));
}

#[test]
fn every_path_agrees_with_the_plain_loops() {
    let mut random = StdRng::seed_from_u64(1);
    for path in VectorPath::available() {
        for _ in 0..200 {
            with_isa!(path, |isa| check(isa, &mut random));
        }
    }
}
