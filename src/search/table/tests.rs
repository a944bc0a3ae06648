use super::*;

/// One bucket, so that all keys compete for its four slots.
fn memory() -> Memory {
    Memory::new(size_of::<Bucket>()).unwrap()
}

fn entry(depth: i32) -> TableEntry {
    TableEntry { part: 7, value: -1234, depth, bound: Bound::Lower }
}

fn kept(table: &TranspositionTable) -> Vec<u64> {
    (1..10).filter(|&key| table.probe(key, 0).is_some()).collect()
}

#[test]
fn an_entry_comes_back_whole_and_under_its_own_key_only() {
    let mut memory = memory();
    let table = TranspositionTable::new(&mut memory);
    assert_eq!(table.probe(0, 0), None);
    for bound in [Bound::Upper, Bound::Lower, Bound::Exact] {
        let stored = TableEntry { part: u32::MAX, bound, ..entry(200) };
        table.store(1, 3, stored);
        assert_eq!((table.probe(1, 9), table.probe(2, 3)), (Some(stored), None));
    }
}

#[test]
fn a_mate_keeps_its_distance_from_the_node() {
    let mut memory = memory();
    let table = TranspositionTable::new(&mut memory);
    for sign in [1, -1] {
        table.store(1, 4, TableEntry { value: sign * (value::WIN - 7), ..entry(5) });
        assert_eq!(table.probe(1, 10).unwrap().value, sign * (value::WIN - 13));
    }
}

#[test]
fn a_shallow_bound_leaves_a_deep_entry_and_a_fail_low_keeps_the_hash_move() {
    let mut memory = memory();
    let table = TranspositionTable::new(&mut memory);
    table.store(1, 0, entry(9));
    table.store(1, 0, entry(7));
    assert_eq!(table.probe(1, 0), Some(entry(9)));
    table.store(1, 0, TableEntry { part: 0, bound: Bound::Upper, ..entry(8) });
    assert_eq!(table.probe(1, 0), Some(TableEntry { bound: Bound::Upper, ..entry(8) }));
}

#[test]
fn a_full_bucket_gives_up_its_shallowest_entry_and_age_counts_against_depth() {
    let mut memory = memory();
    let table = TranspositionTable::new(&mut memory);
    for (key, depth) in [(1, 6), (2, 2), (3, 20), (4, 20), (5, 20)] {
        table.store(key, 0, entry(depth));
    }
    assert_eq!(kept(&table), [1, 3, 4, 5]);
    let table = TranspositionTable::new(&mut memory);
    table.store(3, 0, TableEntry { bound: Bound::Exact, ..entry(3) });
    table.store(6, 0, entry(1));
    assert_eq!(kept(&table), [3, 4, 5, 6]);
}

#[test]
fn a_slot_torn_between_two_writers_matches_neither_key() {
    let mut memory = memory();
    let table = TranspositionTable::new(&mut memory);
    table.store(1, 0, entry(5));
    table.store(2, 0, TableEntry { part: 999, ..entry(5) });
    let slots = &table.0.all[0].0;
    slots[0].data.store(slots[1].data.swap(slots[0].data.load(Relaxed), Relaxed), Relaxed);
    assert_eq!((table.probe(1, 0), table.probe(2, 0)), (None, None));
}

#[test]
fn a_forgotten_entry_stays_forgotten_while_the_generations_wrap_around() {
    // A long game wraps in the middle of a search; many short ones wrap between games.
    for searches_per_game in [usize::MAX, 100] {
        let mut memory = memory();
        TranspositionTable::new(&mut memory).store(2, 0, entry(1));
        TranspositionTable::new(&mut memory).store(1, 0, entry(99));
        memory.forget();
        for search in 1..3 * usize::from(u16::MAX) {
            let table = TranspositionTable::new(&mut memory);
            table.store(2, 0, entry(1));
            assert_eq!((table.probe(1, 0), table.probe(2, 0)), (None, Some(entry(1))), "{search}");
            if search % searches_per_game == 0 {
                memory.forget();
            }
        }
    }
}
