//! The properties of a clip.

use super::{Effect, NodeId, Session, Value};
use crate::{Matrix, Spot, Tint};

macro_rules! properties {
    ($($property:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Property { $($property,)* }

        /// In the order of the numbers that actions know them by.
        const ALL: &[(Property, &str)] = &[$((Property::$property, $name),)*];
    };
}

properties! {
    X "_x",
    Y "_y",
    XScale "_xscale",
    YScale "_yscale",
    CurrentFrame "_currentframe",
    TotalFrames "_totalframes",
    Alpha "_alpha",
    Visible "_visible",
    Width "_width",
    Height "_height",
    Rotation "_rotation",
    Target "_target",
    FramesLoaded "_framesloaded",
    Name "_name",
    DropTarget "_droptarget",
    Url "_url",
    HighQuality "_highquality",
    FocusRect "_focusrect",
    SoundBufferTime "_soundbuftime",
    Quality "_quality",
    XMouse "_xmouse",
    YMouse "_ymouse",
}

impl Property {
    pub(super) fn named(name: &str) -> Option<Self> {
        ALL.iter().find(|own| own.1 == name).map(|own| own.0)
    }

    pub(super) fn numbered(number: &Value) -> Option<Self> {
        ALL.get(number.number() as usize).map(|own| own.0)
    }
}

/// Positions are kept in twentieths of a pixel.
fn in_twips(pixels: f64) -> f64 {
    libm::round(pixels * 20.0) / 20.0
}

fn rotation(matrix: &Matrix) -> f64 {
    libm::atan2(matrix.across.y, matrix.across.x).to_degrees()
}

impl Session<'_> {
    pub fn property(&self, clip: NodeId, property: Property) -> Value {
        use Property::*;
        let Some(node) = self.state.nodes.get(&clip) else { return Value::Undefined };
        let matrix = &node.placement.matrix;
        let mouse =
            || self.state.matrix(Some(clip)).inverse().map(|it| it.apply(self.state.mouse.at));
        Value::from(match property {
            X => matrix.shift.x,
            Y => matrix.shift.y,
            XScale => matrix.across.length() * 100.0,
            YScale => matrix.down.length() * 100.0,
            CurrentFrame => node.frame.into(),
            TotalFrames | FramesLoaded => self.timeline(clip).map_or(0, |it| it.length()).into(),
            Alpha => f64::from(node.placement.tint.factors[0]) * 100.0 / f64::from(Tint::WHOLE),
            Visible => u8::from(node.is_visible).into(),
            Width => in_twips(self.size(clip).x),
            Height => in_twips(self.size(clip).y),
            Rotation => rotation(matrix),
            XMouse => in_twips(mouse().unwrap_or_default().x),
            YMouse => in_twips(mouse().unwrap_or_default().y),
            Target => return self.state.path(clip).as_str().into(),
            Name => return node.placement.name.as_str().into(),
            DropTarget => {
                self.burn(self.state.nodes.len() / 2);
                let path = self.state.drop_target(self.movie, clip).map(|it| self.state.path(it));
                return path.unwrap_or_default().as_str().into();
            }
            Url | HighQuality | FocusRect | SoundBufferTime | Quality => {
                return node.variables.get(ALL[property as usize].1).cloned().unwrap_or_default();
            }
        })
    }

    pub fn set_property(&mut self, clip: NodeId, property: Property, value: &Value) {
        use Property::*;
        let number = Some(value.number()).filter(|it| it.is_finite()).unwrap_or(0.0);
        let size =
            if matches!(property, Width | Height) { self.size(clip) } else { Spot::default() };
        if matches!(property, HighQuality | Quality) {
            self.cause(Effect::Unsupported("ActionScript _quality".into()));
        }
        let Some(node) = self.node(clip) else { return };
        let (matrix, tint) = (&mut node.placement.matrix, &mut node.placement.tint);
        let resized = |axis: Spot, plain: Spot| match axis.length() {
            0.0 => plain * (number / 100.0),
            length => axis * (number / 100.0 / length),
        };
        match property {
            X => matrix.shift.x = in_twips(number),
            Y => matrix.shift.y = in_twips(number),
            XScale => matrix.across = resized(matrix.across, Matrix::IDENTITY.across),
            YScale => matrix.down = resized(matrix.down, Matrix::IDENTITY.down),
            Width if size.x > 0.0 => matrix.across = matrix.across * (number / size.x),
            Height if size.y > 0.0 => matrix.down = matrix.down * (number / size.y),
            Rotation => {
                let turned = matrix.then(&Matrix::turning(number - rotation(matrix)));
                *matrix = Matrix { shift: matrix.shift, ..turned };
            }
            Alpha => tint.factors[0] = (number * f64::from(Tint::WHOLE) / 100.0) as i16,
            Visible => return node.is_visible = value.truth(),
            Name => node.placement.name = value.as_name(),
            HighQuality | FocusRect | SoundBufferTime | Quality => {
                return self.store(clip, ALL[property as usize].1.into(), value.clone());
            }
            _ => return,
        }
        node.is_scripted = true;
    }

    fn size(&self, clip: NodeId) -> Spot {
        let outline = self.state.outline(self.movie, clip, &Matrix::IDENTITY);
        self.burn((outline.len() + self.state.nodes.len()) / super::NODES_TO_ACTION);
        outline.bounds().unwrap_or_default().size()
    }
}
