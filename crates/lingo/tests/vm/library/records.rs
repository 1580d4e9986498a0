use super::{fails, shows, shows_in};
use footlight_lingo::Date;

#[test]
fn points_and_rects() {
    shows(&[
        ("p = point(1, 2.5); p.locH = 7; [p, p.locV, p[1]]", "[point(7, 2.5000), 2.5000, 7]"),
        ("r = rect(point(1, 2), point(4, 8)); r.left = 0; [r.width, r.height]", "[4, 6]"),
        ("r = rect(0, 0, 5, 5); [inside(point(0, 0), r), point(5, 2).inside(r)]", "[1, 0]"),
        ("intersect(rect(0, 0, 10, 10), rect(5, -5, 20, 8))", "rect(5, 0, 10, 8)"),
        ("intersect(rect(0, 0, 10, 10), rect(10, 0, 20, 8))", "rect(0, 0, 0, 0)"),
        ("union(rect(0, 0, 10, 10), rect(15, 15, 20, 20))", "rect(0, 0, 20, 20)"),
        ("inflate(rect(10, 10, 20, 20), 2, 3)", "rect(8, 7, 22, 23)"),
        ("offset(rect(1, 1, 2, 2), 10, 20)", "rect(11, 21, 12, 22)"),
        ("map(point(15, 5), rect(10, 0, 20, 10), rect(0, 100, 40, 120))", "point(20, 110)"),
        ("map(rect(1, 1, 2, 2), rect(0, 0, 4, 4), rect(0, 0, 8, 40))", "rect(2, 10, 4, 20)"),
    ]);
    fails(&[("inside(point(1, 1), 3)", "Rect expected"), ("point(#a, 1)", "Integer expected")]);
}

#[test]
fn colours() {
    shows(&[
        (r##"[rgb("#FF8000"), color(#rgb, 1, 2, 300)]"##, "[rgb( 255, 128, 0 ), rgb( 1, 2, 255 )]"),
        ("color(#paletteIndex, 20) + 1", "paletteIndex( 21 )"),
        ("c = rgb(1, 2, 3); c.green = 171; c.hexString()", r##""#01AB03""##),
        ("rgb(200, 10, 0) + rgb(100, 10, 0) - 5", "rgb( 250, 15, 0 )"),
        ("rgb(10, 20, 31) * 0.5", "rgb( 5, 10, 15 )"),
        ("[rgb(1, 2, 3) = rgb(1, 2, 3), rgb(1, 2, 3) = rgb(1, 2, 4)]", "[1, 0]"),
    ]);
    shows_in(1000, &[("color(1, 2, 3)", "color( 1, 2, 3 )")]);
}

/// The palette of these tests runs from white to black.
#[test]
fn colours_convert_through_the_palette() {
    shows(&[
        ("c = paletteIndex(9); [c.red, c.colorType]", "[246, #paletteIndex]"),
        ("c = paletteIndex(9); c.colorType = #rgb; c", "rgb( 246, 246, 246 )"),
        ("rgb(10, 20, 30).paletteIndex", "235"),
    ]);
}

#[test]
fn dates() {
    shows(&[
        (r#"[date("20041021"), date(20041021).day]"#, "[date( 2004, 10, 21 ), 21]"),
        ("date(2000, 3, 1) - 1", "date( 2000, 2, 29 )"),
        ("date(1900, 2, 28) + 1", "date( 1900, 3, 1 )"),
        ("date(2001, 1, 1) - date(2000, 1, 1)", "366"),
        ("d = date(1999, 12, 31); d.month = 14; d", "date( 2000, 3, 2 )"),
        ("[date(19990102) < date(19990201), date(1999, 1, 32) = date(19990201)]", "[1, 1]"),
    ]);
}

#[test]
fn the_calendar_counts_every_day_once() {
    let billennium = Date::from_seconds(1_000_000_000);
    assert_eq!(billennium, Date { year: 2001, month: 9, day: 9, seconds: 6400 });
    assert_eq!(billennium.weekday(), 0);
    for days in -200_000..200_000 {
        let date = Date::from_days(days);
        assert_eq!(date.days(), days);
        assert!((1..=12).contains(&date.month) && (1..=31).contains(&date.day), "{date:?}");
    }
}

#[test]
fn time_codes() {
    shows(&[
        ("framesToHMS(2710, 30, FALSE, FALSE)", r#"" 00:01:30.10 ""#),
        ("framesToHMS(-2711, 30, FALSE, TRUE)", r#""-00:01:30.37 ""#),
        ("framesToHMS(1800, 30, TRUE, FALSE)", r#"" 00:01:00.02d""#),
        ("framesToHMS(107892, 30, TRUE, FALSE)", r#"" 01:00:00.00d""#),
        (r#"HMStoFrames(" 00:01:30.10 ", 30, FALSE, FALSE)"#, "2710"),
        (r#"HMStoFrames("-1:30.37", 30, FALSE, TRUE)"#, "-2711"),
        (r#"HMStoFrames(" 01:00:00.00d", 30, FALSE, FALSE)"#, "107892"),
    ]);
}

#[test]
fn vectors() {
    shows(&[
        ("vector(1, 2, 3) * 2 - vector(1, 1, 1)", "vector( 1.0000, 3.0000, 5.0000 )"),
        ("vector(1, 2, 3) * vector(4, 5, 6)", "32.0000"),
        ("vector(100, 0, 0).cross(vector(0, 100, 0))", "vector( 0.0000, 0.0000, 1.00000e4 )"),
        ("v = vector(); v.x = 3; v[2] = 4; [v.length, v.magnitude]", "[5.0000, 5.0000]"),
        ("v = vector(3, 4, 0); v.normalize(); v", "vector( 0.6000, 0.8000, 0.0000 )"),
        ("vector(1, 0, 0).angleBetween(vector(5, 5, 0))", "45.0000"),
        ("vector(1, 1, 1).distanceTo(vector(3, 4, 7))", "7.0000"),
    ]);
}

/// Checks a vector that is read from a new transform `t` after some statements.
fn transform_gives(statements: &str, expression: &str, [x, y, z]: [i32; 3]) {
    let distance = format!("({expression}).distanceTo(vector({x}, {y}, {z}))");
    shows(&[(&format!("t = transform(); {statements}; {distance}"), "0.0000")]);
}

#[test]
fn transforms_apply_their_effects_in_order() {
    transform_gives("t.translate(100, 0, 0); t.rotate(0, 0, 90)", "t.position", [0, 100, 0]);
    transform_gives("t.translate(100, 0, 0); t.preRotate(0, 0, 90)", "t.position", [100, 0, 0]);
    transform_gives("t.rotate(90, 0, 0); t.preTranslate(0, 5, 0)", "t.position", [0, 0, 5]);
    transform_gives("t.rotate(vector(1, 0, 0), vector(0, 0, 1), 180)", "t.position", [2, 0, 0]);
    transform_gives("t.rotate(90, 90, 0)", "t.yAxis", [1, 0, 0]);
    transform_gives("t.scale(2); t.translate(1, 0, 0)", "t * vector(1, 2, 3)", [3, 4, 6]);
    transform_gives(
        "t.scale(2); u = transform(); u.translate(1, 0, 0)",
        "(t * u).position",
        [2, 0, 0],
    );
}

#[test]
fn transforms_come_apart_and_invert() {
    let built = "t.scale = vector(2, 3, 4); t.rotation = vector(10, 20, 30); \
                 t.position = vector(5, 6, 7)";
    transform_gives(built, "t.scale", [2, 3, 4]);
    transform_gives(built, "t.rotation", [10, 20, 30]);
    transform_gives(built, "t.inverse() * (t * vector(1, 2, 3))", [1, 2, 3]);
    transform_gives("t.axisAngle = [vector(0, 2, 0), 40]", "t.rotation", [0, 40, 0]);
    transform_gives("t.rotate(0, 180, 0)", "t.axisAngle[1] * t.axisAngle[2]", [0, 180, 0]);
    let halfway =
        "u = transform(); u.rotate(0, 0, 90); u.translate(8, 0, 0); t.interpolateTo(u, 50)";
    transform_gives(halfway, "t.rotation + t.position", [4, 0, 45]);
}
