//! Where the parts of a member lie, from its top left corner.

use director_formats::text::{BoxType, ButtonKind, TextKind, TextMember};
use footlight_core::{Point, Rect};

use super::bounded;

pub(super) const SCROLL_BAR_WIDTH: i32 = 16;
const PUSH_BUTTON_PADDING: i32 = 2;
/// The room for a check box or a radio button, to the left of its label.
const MARK_COLUMN: i32 = 16;
const SHORTEST_MARKED_BUTTON: i32 = 12;
const THICKEST_EDGE: i32 = u8::MAX as i32;
const WIDEST: i32 = 8192;
/// A taller box is cut short, so that its picture stays affordable.
const MOST_PIXELS: i32 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    /// Everything, the shadow included.
    pub outer: Rect,
    /// Everything but the shadow.
    pub body: Rect,
    pub text: Rect,
    pub scroll_bar: Option<Rect>,
    pub border: i32,
    pub shadow: i32,
}

impl Geometry {
    pub fn text_width(member: &TextMember) -> i32 {
        member.frame.width.clamp(0, WIDEST)
    }

    pub fn new(member: &TextMember, content_height: i32) -> Self {
        let frame = &member.frame;
        let width = Self::text_width(member);
        let height = match (member.kind, frame.box_type) {
            (TextKind::Button(_), _) | (_, BoxType::Adjust) => content_height,
            _ => frame.height,
        };
        let height = bounded(height).clamp(0, MOST_PIXELS / width.max(1));
        match member.kind {
            TextKind::Button(kind) => Self::button(kind, width, height),
            _ => Self::text_box(member, width, height),
        }
    }

    fn button(kind: ButtonKind, width: i32, height: i32) -> Self {
        let (inset, far_padding) = match kind {
            ButtonKind::Push => {
                let padding = Point::new(PUSH_BUTTON_PADDING, PUSH_BUTTON_PADDING);
                (padding, padding)
            }
            ButtonKind::CheckBox | ButtonKind::Radio => {
                let missing = (SHORTEST_MARKED_BUTTON - height).max(0);
                (Point::new(MARK_COLUMN, 0), Point::new(0, missing))
            }
        };
        let text = Rect::sized(inset, width, height);
        let body = Rect::new(0, 0, text.right + far_padding.x, text.bottom + far_padding.y);
        Self { outer: body, body, text, scroll_bar: None, border: 0, shadow: 0 }
    }

    /// The margin counts in full at each side, but is shared between the top and the bottom.
    fn text_box(member: &TextMember, width: i32, height: i32) -> Self {
        let frame = &member.frame;
        let [border, margin, shadow] =
            [frame.border, frame.margin, frame.box_shadow].map(|edge| edge.clamp(0, THICKEST_EDGE));
        let text = Rect::sized(Point::new(border + margin, border + margin / 2), width, height);
        let mut body = Rect::new(0, 0, text.right + margin + border, height + margin + 2 * border);
        let scroll_bar = (frame.box_type == BoxType::Scroll).then(|| {
            body.right += SCROLL_BAR_WIDTH;
            Rect::new(body.right - SCROLL_BAR_WIDTH, 0, body.right, body.bottom)
        });
        let outer = Rect::new(0, 0, body.right + shadow, body.bottom + shadow);
        Self { outer, body, text, scroll_bar, border, shadow }
    }
}
