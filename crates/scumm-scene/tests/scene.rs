//! Scenes of a small game, driven without scripts.

use footlight_core::{MemoryFiles, Point, Rect, Rgb};
use footlight_scumm_scene::{CameraRules, Error, Game, Kind, Scene, Title};
use test_support::Random;

const SOURCE: &str = r##"
[script]
boot = "break"

[room.hall]
size = [640, 144]
picture = [{ color = 1 }, { color = 2, at = [100, 0], size = [20, 144], plane = 1 }]
cycles = [{ colors = [32, 34], jiffies = 6 }]
boxes = [{ rect = [0, 20, 400, 143], plane = 1 }, { rect = [400, 100, 639, 143], scale = 128 }]
object.door = { at = [240, 48], size = [24, 48], states = [[{ color = 6 }]] }

[costume.hero]
scale = 4
picture.body.pixels = "#"
animation."init stand walk" = ["body"]
"##;
const RULES: CameraRules =
    CameraRules { least: 160, most: 480, jumps: false, jiffies_per_frame: 6 };

fn built() -> Vec<(String, Vec<u8>)> {
    author::scumm::build_text(SOURCE).unwrap().files
}

fn open(built: &[(String, Vec<u8>)]) -> Result<Game, Error> {
    let mut files = MemoryFiles::default();
    built.iter().for_each(|(name, bytes)| files.insert(name.to_lowercase(), bytes.clone()));
    Game::open(&files, "")
}

fn staged(game: &Game, hero_at: Point) -> Result<Scene, Error> {
    let mut scene = Scene::default();
    scene.lights = 11;
    scene.set_view(0, 144);
    scene.enter_room(game, 1, 1)?;
    let (actors, around) = scene.cast(game);
    actors[1].wear(around, 1);
    actors[1].place(around, 1, hero_at);
    scene.draw_props(game, |_| 1)?;
    frame(&mut scene, game);
    Ok(scene)
}

fn frame(scene: &mut Scene, game: &Game) {
    let (actors, around) = scene.cast(game);
    actors[1].walk(around);
    scene.animate(game);
    scene.palette.pass_frame(6);
}

fn walk(scene: &mut Scene, game: &Game, to: Point) -> Vec<(i32, i32)> {
    let (actors, around) = scene.cast(game);
    actors[1].walk_to(around, to, None);
    let step = |_| {
        (scene.actors[1].motion() != 0).then(|| frame(scene, game))?;
        let Point { x, y } = scene.actors[1].position;
        Some((x, y))
    };
    (0..300).map_while(step).collect()
}

fn shows(scene: &Scene, game: &Game, x: u32, y: u32, colour: usize) -> bool {
    scene.picture(game).pixel(x, y) == Some(scene.palette.colours[colour].to_pixel())
}

#[test]
fn games_and_their_faults_are_named() {
    let files = built();
    assert_eq!(open(&files).unwrap().title(), Title::MonkeyIsland2);
    assert!(matches!(open(&files[..1]), Err(Error::File { name, .. }) if name == "monkey2.001"));
    assert_eq!(open(&[("000.LFL".into(), vec![])]).err(), Some(Error::OtherVersion("v4")));
    let missing = Error::Missing { kind: Kind::Script, number: 9 };
    assert_eq!(open(&files).unwrap().script(9).err(), Some(missing));
}

/// The figures were measured in ScummVM.
#[test]
fn walks_take_the_measured_steps() {
    let game = open(&built()).unwrap();
    let path = |from, to| walk(&mut staged(&game, from).unwrap(), &game, to);
    let across = path(Point::new(0, 50), Point::new(320, 50));
    assert_eq!((across.len(), &across[..3]), (41, &[(7, 50), (15, 50), (23, 50)][..]));
    assert_eq!(path(Point::new(320, 50), Point::new(0, 50)).len(), 41);
    assert_eq!(path(Point::new(20, 40), Point::new(20, 140)).len(), 51);
    let slant = path(Point::new(20, 40), Point::new(300, 140));
    assert_eq!((slant.len(), &slant[..3]), (51, &[(25, 41), (31, 43), (36, 45)][..]));
}

#[test]
fn a_walk_goes_through_the_gate_and_takes_the_next_box_s_scale() {
    let game = open(&built()).unwrap();
    let mut scene = staged(&game, Point::new(380, 30)).unwrap();
    scene.floor.rebuild_routes();
    let path = walk(&mut scene, &game, Point::new(500, 60));
    assert!(path.iter().all(|&(x, y)| x <= 400 || y >= 100), "{path:?}");
    assert_eq!((path.last(), scene.actors[1].scale_x), (Some(&(500, 100)), 128));
}

#[test]
fn a_plane_hides_an_actor_and_erasing_brings_back_the_room() {
    let game = open(&built()).unwrap();
    let mut scene = staged(&game, Point::new(100, 50)).unwrap();
    assert!(!shows(&scene, &game, 99, 48, 1) && shows(&scene, &game, 100, 48, 2));
    assert_eq!(scene.actors_at(&game, Point::new(99, 48)).next(), Some(1));
    scene.fill(Rect::new(230, 50, 251, 61), 4);
    scene.erase(Rect::new(245, 0, 320, 144), 0);
    assert!(shows(&scene, &game, 244, 60, 4) && shows(&scene, &game, 245, 60, 6));
}

#[test]
fn the_camera_shares_a_strip_among_the_jiffies_of_a_frame() {
    let game = open(&built()).unwrap();
    let mut scene = staged(&game, Point::new(0, 50)).unwrap();
    scene.camera.pan_to(171);
    let path = [0; 7].map(|_| (scene.move_camera(RULES), scene.camera.x).1);
    assert_eq!((path, scene.camera.is_moving()), ([161, 162, 164, 165, 166, 168, 168], false));
}

#[test]
fn colours_cycle_and_fade_by_frames() {
    let game = open(&built()).unwrap();
    let mut scene = staged(&game, Point::new(0, 50)).unwrap();
    scene.palette.colours[34] = Rgb::WHITE;
    scene.palette.blend_to([(0, Rgb::new(200, 100, 40)), (34, Rgb::WHITE)].into_iter(), 4);
    frame(&mut scene, &game);
    assert_eq!([0, 32].map(|at| scene.palette.colours[at]), [Rgb::new(50, 25, 10), Rgb::WHITE]);
    assert_ne!(scene.palette.colours[34], Rgb::WHITE, "the blend moves with the cycle");
}

#[test]
fn a_room_closes_inwards_and_takes_time() {
    let game = open(&built()).unwrap();
    let mut scene = staged(&game, Point::new(0, 50)).unwrap();
    scene.fade_out(&game, 1, 0);
    (0..4).for_each(|_| scene.advance_transition());
    assert!(shows(&scene, &game, 10, 70, 0) && shows(&scene, &game, 160, 70, 1));
    (0..11).for_each(|_| scene.advance_transition());
    assert!(!scene.is_in_transition());
}

#[test]
fn damaged_games_never_panic() {
    let (whole, mut random) = (built(), Random(5));
    let play = |files: &[_]| -> Result<(), Error> {
        let game = open(files)?;
        let mut scene = staged(&game, Point::new(300, 50))?;
        scene.floor.rebuild_routes();
        walk(&mut scene, &game, Point::new(500, 120));
        game.charset(1)?
            .glyph(b'A')
            .iter()
            .flat_map(|it| it.pixels())
            .for_each(|(at, colour)| scene.paint(at, colour));
        assert_eq!(scene.picture(&game).width(), 320);
        Ok(())
    };
    let mut is_refused = |_: &i32| {
        let mut files = whole.clone();
        let bytes = &mut files[usize::from(random.below(8) != 0)].1;
        for _ in 0..=random.below(12) {
            let at = random.below(bytes.len() as u64) as usize;
            bytes[at] = random.below(256) as u8;
        }
        play(&files).is_err()
    };
    let refused = (0..300).filter(&mut is_refused).count();
    assert!((1..300).contains(&refused), "{refused}");
}
