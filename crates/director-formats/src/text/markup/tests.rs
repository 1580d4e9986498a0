use footlight_core::Rgb;
use test_support::Random;

use crate::text::{Alignment, Effect, Tab, TabKind, TextKind, TextMember};

const PAGE: &str = "<HTML><title>No</title><body bgcolor='#102030'>\n<h1 align=center>Caf&eacute;</h1>\
    <!-- <b> --> one  <B>two <font face=\"Arial, Helvetica\" size=+2 color=red>three</B> \
    <a href=\"go?a=1&amp;b\">4 < 5</a><ol><li>x<li>y</ol><table><tr><td>a<td>b</table>";

const DOCUMENT: &str = r"{\rtf1\ansi{\fonttbl{\f0\fswiss Arial;}{\f1\fcharset128{\*\panose 1}Osaka;}}
{\colortbl;\red255\green0\blue0;}{\info{\title No}}\pard\qc\li200\sl-400\tqr\tx1440\fs36 Caf\'e9\par
\pard {\b\cf1 a\{}\tab \u26085?{\f1\'96\'7b\'83A}\par}";

fn read(set: fn(&mut TextMember, &str), markup: &str) -> TextMember {
    let mut member = TextMember::new(TextKind::Text);
    set(&mut member, markup);
    member
}

#[test]
fn html_is_read_as_a_browser_would() {
    let TextMember { content, frame, .. } = read(TextMember::set_html, PAGE);
    assert_eq!(content.text(), "Café\rone two three 4 < 5\r1.\tx\r2.\ty\ra\tb");
    assert_eq!(frame.background, Rgb::new(0x10, 0x20, 0x30));
    assert_eq!(
        [0, 5].map(|at| content.paragraph_at(at).alignment),
        [Alignment::Centre, Alignment::Left]
    );
    let [heading, one, three, link] = [0, 5, 13, 19].map(|at| content.style_at(at));
    assert_eq!([heading, one, three, link].map(|style| style.size), [24, 12, 18, 12]);
    assert_eq!(
        [one, three, link].map(|style| style.effects.has(Effect::Bold)),
        [false, true, false]
    );
    assert_eq!((three.font.as_str(), three.colour), ("Arial", Rgb::new(255, 0, 0)));
    assert_eq!(link.link.as_deref(), Some("go?a=1&b"));
}

#[test]
fn rtf_is_read_with_its_tables_and_character_sets() {
    let content = read(TextMember::set_rtf, DOCUMENT).content;
    assert_eq!(content.text(), "Café\ra{\t日本ア");
    let first = content.paragraph_at(0);
    assert_eq!(
        (first.alignment, first.left_indent, first.line_height),
        (Alignment::Centre, 10, Some(20))
    );
    assert_eq!(first.tabs, [Tab { kind: TabKind::Right, position: 72 }]);
    let (bold, japanese) = (content.style_at(5), content.style_at(9));
    assert_eq!(
        (bold.size, bold.colour, bold.effects.has(Effect::Bold)),
        (18, Rgb::new(255, 0, 0), true)
    );
    assert_eq!((bold.font.as_str(), japanese.font.as_str()), ("Arial", "Osaka"));
}

#[test]
fn what_is_written_reads_back() {
    let document = read(TextMember::set_rtf, DOCUMENT);
    assert_eq!(read(TextMember::set_rtf, &document.rtf()), document);
    let page = read(TextMember::set_html, "<p align=right>a&lt; <i><a href=x>b</a></i></p><br>c");
    assert_eq!(page.content.text(), "a< b\r\rc");
    assert_eq!(read(TextMember::set_html, &page.html()), page);
}

#[test]
fn scrambled_markup_never_grows_much() {
    let mut random = Random(1);
    let pieces: Vec<char> = [PAGE, DOCUMENT, "é日"].concat().chars().collect();
    for _ in 0..500 {
        let mut piece = |_| {
            let start = random.below(pieces.len() as u64) as usize;
            pieces[start..].iter().take(random.below(12) as usize)
        };
        let markup: String = (0..30).flat_map(&mut piece).collect();
        for set in [TextMember::set_html, TextMember::set_rtf] {
            assert!(read(set, &markup).content.character_count() <= markup.len());
        }
    }
}
