//! `ludic mahjong`.

use serde_json::json;

use crate::{field, ludic, run};

#[test]
fn mahjong_solves_what_it_deals() {
    let deals = run("mahjong deal --count 4 --seed 1").out;
    let solved = ludic("mahjong solve --deals - --json", &[], deals.clone());
    assert_eq!((solved.code, field(&solved, "tiles_left")), (0, json!([0, 0, 0, 0])));
    assert_eq!(solved.lines()[3]["moves"].as_array().unwrap().len(), 72);
    assert_eq!(ludic("mahjong solve --deals - --algorithm waves", &[], deals).code, 3);

    let fresh = run("mahjong deal --json").answer();
    assert_eq!(run(&format!("mahjong deal --json --seed {}", fresh["seed"])).answer(), fresh);

    let row = "0 0 0\n2 0 0\n4 0 0\n6 0 0";
    let lost = ludic("mahjong solve --layout - --format xyz --json --deal", &["b1 dr b1 dr"], row);
    assert_eq!((lost.code, field(&lost, "status")), (1, json!(["unsolvable"])));
    // As xmahjongg's `y x z`, the same numbers are a column, in which every tile is free.
    assert_eq!(ludic("mahjong solve --layout - --deal", &["b1 dr b1 dr"], row).code, 0);
}
