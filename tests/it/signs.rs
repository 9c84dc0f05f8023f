//! Signs, from Lua. Undo and stamps are tested beside the commands.

use crate::support::Lab;

const LIST: &str =
    "local all = '' for _, sign in world.signs() do all ..= `{sign.x},{sign.y}:{sign.text} ` end return all";

#[test]
fn signs_are_written_replaced_removed_and_listed_in_reading_order() {
    let mut lab = Lab::new();
    let blank = lab.game.hash();
    lab.run("world.sign(9, 7, 'low') world.sign(20.5, 3, 'old') world.sign(2, 7, 'café') world.sign(-1, 0, 'outside')");
    lab.run("world.sign(20, 3, 'new') world.fill(0, 0, 30, 30, 'empty')");
    assert_eq!(lab.run(LIST), "20,3:new 2,7:café 9,7:low ");
    assert_ne!(lab.game.hash(), blank);
    lab.run("world.sign(20, 3) world.sign(2, 7, '') world.sign(9, 7, nil) world.sign(1, 1)");
    assert_eq!((lab.run(LIST), lab.game.hash()), (String::new(), blank));
}

#[test]
fn signs_outlast_a_reload_and_a_save_but_not_their_world() {
    let mut lab = Lab::new();
    lab.run("world.sign(4, 5, 'two\\nlines')");
    lab.game.reload();
    let (path, hash) = (lab.path("world.silt"), lab.game.hash());
    lab.game.save(&path).unwrap();
    lab.run("world.new {}");
    assert_eq!(lab.run(LIST), "");
    lab.game.open(&path).unwrap();
    assert_eq!((lab.run(LIST).as_str(), lab.game.hash()), ("4,5:two\nlines ", hash));
}

#[test]
fn a_sign_past_a_limit_is_refused_and_the_others_stay() {
    let mut lab = Lab::new();
    assert!(lab.error("world.sign(0, 0, string.rep('é', 501))").contains("501 characters is past the limit of 500"));
    assert!(lab.error("world.sign(0, 0, {})").contains("must be a string"));
    assert!(lab.error("for n = 0, 5000 do world.sign(n % 100, n // 100, 'x') end").contains("limit of 4096"));
    lab.run("world.sign(0, 0, string.rep('é', 500))");
    assert_eq!(lab.number("#world.signs()"), 4096.0);
}
