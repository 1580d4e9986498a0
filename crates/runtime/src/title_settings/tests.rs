use super::*;

const VERSION_1: &str = include_str!("../../../../tests/fixtures/settings/version-1.toml");

fn parse(text: &str) -> Result<TitleSettings, String> {
    TitleSettings::parse("a.toml", text.as_bytes()).map_err(|error| error.to_string())
}

fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect()
}

#[test]
fn version_1_is_read() {
    let file = parse(VERSION_1).unwrap();
    let mut expected = Settings::default();
    expected.url = Some("http://www.example.com/games/intro.dcr".to_owned());
    expected.run_mode = Some("Plugin".to_owned());
    expected.platform = Some(Platform::Mac);
    (expected.speed_thousandths, expected.max_fps) = (500, 30);
    (expected.second_draw, expected.ignore_links, expected.ignore_net_movies) = (false, true, true);
    expected.start_frame = Some("menu".to_owned());
    expected.prelude = vec!["set the soundLevel to 3".to_owned()];
    expected.parameters = pairs(&[("sw2", "guest"), ("sw1", "7")]);
    expected.answers = pairs(&[("productVersion", "8.5")]);
    expected.fonts = pairs(&[("Comic Sans MS", "Helvetica")]);
    assert_eq!(file.apply(Settings::default()), expected);
    assert_eq!(file.choice().start.as_deref(), Some("MOVIES/INTRO.DXR"));
    assert_eq!(file.choice().discs, [PathBuf::from("disc2.iso")]);
}

#[test]
fn what_is_read_is_written_alike() {
    assert_eq!(parse(VERSION_1).unwrap().to_toml().unwrap(), VERSION_1.replace('\r', ""));
    assert_eq!(parse("").unwrap().to_toml().unwrap(), "version = 1\n");
}

#[test]
fn values_may_be_written_loosely() {
    let loose = "\u{FEFF}max-fps = 8\rspeed = 2\rplatform = 'Windows'\rstart_frame = 3\r\
                 lingo = 'beep'\r[parameters]\ra = 1\rb = 1.0\rc = true";
    let strict = "max_fps = 8\nspeed = 2.0\nplatform = 'windows'\nstart_frame = '3'\n\
                  lingo = ['beep']\n[parameters]\na = '1'\nb = '1.0'\nc = 'true'";
    assert_eq!(parse(loose).unwrap(), parse(strict).unwrap());
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        ("\n\nrunmod = 'x'", "a.toml, line 3: unknown setting `runmod`"),
        ("\n[font]", "a.toml, line 2: unknown setting `font`"),
        ("\nspeed = 0", "a.toml, line 2: expected a factor from 0.01 to 100"),
        ("speed = nan", "a.toml, line 1: expected a factor"),
        ("platform = 'amiga'", "a.toml, line 1: expected \"mac\" or \"windows\""),
        ("\nurl = \"open", "a.toml, line 2: "),
        ("new = 1\nversion = 2", "a.toml, line 2: this Footlight reads version 1, and not 2"),
    ];
    for (text, expected) in cases {
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn stronger_settings_win_name_by_name() {
    let weaker = parse("speed = 2\nmax_fps = 5\nlingo = 'a'\nparameters = { sw1 = 1, sw2 = 2 }");
    let stronger = parse("speed = 3\nlingo = 'b'\nparameters = { sw3 = 3, SW1 = 4 }");
    let both = stronger.unwrap().over(weaker.unwrap());
    assert_eq!((both.speed, both.max_fps), (Some(3.0), Some(5)));
    assert_eq!(both.lingo, ["a", "b"]);
    assert_eq!(both.parameters, pairs(&[("SW1", "4"), ("sw2", "2"), ("sw3", "3")]));
}
