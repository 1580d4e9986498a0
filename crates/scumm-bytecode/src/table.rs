//! Every opcode and sub-opcode, with its name and operands.

use crate::Operand::*;
use crate::{Form, Group};

macro_rules! groups {
    ($(
        $visibility:vis $group:ident, mask $mask:literal, aliases $aliases:tt {
            $($code:literal $op:ident $name:literal $operands:tt)*
        }
    )*) => {
        /// What an instruction or a sub-instruction does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Op {
            $($($op,)*)*
        }

        impl Op {
            /// In the order of their numbers.
            pub const ALL: &[Self] = &[$($(Self::$op,)*)*];
        }

        $($visibility static $group: Group = Group {
            mask: $mask,
            forms: &[$(Form { op: Op::$op, code: $code, name: $name, operands: &$operands },)*],
            aliases: &$aliases,
        };)*
    };
}

groups! {
    pub INSTRUCTIONS, mask 0xFF, aliases [
        (0xA0, 0x00), (0x45, 0x05), (0xC5, 0x05), (0x8C, 0x0C), (0xB0, 0x30),
        (0x53, 0x13), (0xD3, 0x13), (0x73, 0x33), (0xB3, 0x33), (0xF3, 0x33),
    ] {
        0x00 End "end" []
        0x80 Break "break" []
        0x18 Jump "jump" [Jump]
        0x2E Delay "delay" [Constant(3)]
        0x2B DelayVariable "delay_variable" [Source]
        0xAE Wait "wait" [Choice(&WAITS)]
        0xA7 Nothing "nothing" []
        0x6B Debug "debug" [Word]
        0x98 System "system" [Choice(&SYSTEM)]
        0x0C Resource "resource" [Choice(&RESOURCES)]

        // A test jumps unless it holds. The variable is on the left of the comparison.
        0x48 IfEqual "if_equal" [Source, Word, Jump]
        0x08 IfNotEqual "if_not_equal" [Source, Word, Jump]
        0x44 IfGreater "if_greater" [Source, Word, Jump]
        0x38 IfGreaterOrEqual "if_greater_or_equal" [Source, Word, Jump]
        0x78 IfLess "if_less" [Source, Word, Jump]
        0x04 IfLessOrEqual "if_less_or_equal" [Source, Word, Jump]
        0x28 IfZero "if_zero" [Source, Jump]
        0xA8 IfNotZero "if_not_zero" [Source, Jump]
        0x1D IfClasses "if_classes" [Word, List, Jump]
        0x1F IfActorInBox "if_actor_in_box" [Byte, Byte, Jump]

        // Variables.
        0x1A Set "set" [Result, Word]
        0x26 SetRange "set_range" [Result, Counted]
        0x5A Add "add" [Result, Word]
        0x3A Subtract "subtract" [Result, Word]
        0x1B Multiply "multiply" [Result, Word]
        0x5B Divide "divide" [Result, Word]
        0x17 And "and" [Result, Word]
        0x57 Or "or" [Result, Word]
        0x46 Increment "increment" [Result]
        0xC6 Decrement "decrement" [Result]
        0x16 Random "random" [Result, Byte]
        0xAC Expression "expression" [Result, Sequence(&TERMS)]
        0x27 String "string" [Choice(&STRINGS)]
        0x67 StringWidth "string_width" [Result, Byte]

        // Scripts. The flags make one resist freezing, and let it run beside itself.
        0x0A StartScript "start_script" [Byte, List, Flag(0x20), Flag(0x40)]
        0x42 ChainScript "chain_script" [Byte, List]
        0x62 StopScript "stop_script" [Byte]
        0x68 ScriptRunning "script_running" [Result, Byte]
        0x37 StartObject "start_object" [Word, Byte, List]
        0x6E StopObject "stop_object" [Word]
        0x60 Freeze "freeze" [Byte]
        0x40 Cutscene "cutscene" [List]
        0xC0 EndCutscene "end_cutscene" []
        0x58 Override "override" [Constant(1)]
        0x19 Sentence "sentence" [Byte, UnlessStop, Word, Word]

        // Objects.
        0x05 DrawObject "draw_object" [Word, Choice(&DRAWING)]
        0x07 SetState "set_state" [Word, Byte]
        0x0F State "state" [Result, Word]
        0x29 SetOwner "set_owner" [Word, Byte]
        0x10 Owner "owner" [Result, Word]
        0x5D SetClasses "set_classes" [Word, List]
        0x54 SetName "set_name" [Word, Text]
        0x25 PickUp "pick_up" [Word, Byte]
        0x0B VerbEntry "verb_entry" [Result, Word, Word]
        0x35 ObjectAt "object_at" [Result, Byte, Byte]
        0x3D InventoryItem "inventory_item" [Result, Byte, Byte]
        0x31 InventoryCount "inventory_count" [Result, Byte]
        0x34 Distance "distance" [Result, Word, Word]

        // Actors.
        0x13 Actor "actor" [Byte, Sequence(&ACTOR)]
        0x01 PutActor "put_actor" [Byte, Word, Word]
        0x2D PutActorInRoom "put_actor_in_room" [Byte, Byte]
        0x0E PutActorAtObject "put_actor_at_object" [Byte, Word]
        0x1E WalkTo "walk_to" [Byte, Word, Word]
        0x0D WalkToActor "walk_to_actor" [Byte, Byte, Constant(1)]
        0x36 WalkToObject "walk_to_object" [Byte, Word]
        0x09 Face "face" [Byte, Word]
        0x11 Animate "animate" [Byte, Byte]
        0x15 ActorAt "actor_at" [Result, Word, Word]
        0x66 ClosestActor "closest_actor" [Result, Word]
        0x43 ActorX "actor_x" [Result, Word]
        0x23 ActorY "actor_y" [Result, Word]
        0x03 ActorRoom "actor_room" [Result, Byte]
        0x06 ActorElevation "actor_elevation" [Result, Byte]
        0x56 ActorMoving "actor_moving" [Result, Byte]
        0x63 ActorFacing "actor_facing" [Result, Byte]
        0x3B ActorScale "actor_scale" [Result, Byte]
        0x6C ActorWidth "actor_width" [Result, Byte]
        0x7B ActorBox "actor_box" [Result, Byte]
        0x71 ActorCostume "actor_costume" [Result, Byte]
        0x22 AnimationCounter "animation_counter" [Result, Byte]

        // Rooms and the camera.
        0x72 LoadRoom "load_room" [Byte]
        0x24 LoadRoomWithEgo "load_room_with_ego" [Word, Byte, Constant(2), Constant(2)]
        0xCC PseudoRooms "pseudo_rooms" [Constant(1), Numbers]
        0x33 Room "room" [Choice(&ROOM)]
        0x30 Boxes "boxes" [Choice(&BOXES)]
        0x70 Lights "lights" [Byte, Constant(1), Constant(1)]
        0x3F DrawBox "draw_box" [Word, Word, Modes, Word, Word, Byte]
        0x32 CameraAt "camera_at" [Word]
        0x12 CameraPan "camera_pan" [Word]
        0x52 CameraFollow "camera_follow" [Byte]

        // Text, verbs and the cursor.
        0x14 Print "print" [Byte, Sequence(&PRINTING)]
        0xD8 PrintEgo "print_ego" [Sequence(&PRINTING)]
        0x7A Verb "verb" [Byte, Sequence(&VERB)]
        0xAB Verbs "verbs" [Choice(&VERB_SETS)]
        0x2C Cursor "cursor" [Choice(&CURSOR)]

        // Sound.
        0x02 StartMusic "start_music" [Byte]
        0x20 StopMusic "stop_music" []
        0x1C StartSound "start_sound" [Byte]
        0x3C StopSound "stop_sound" [Byte]
        0x7C SoundRunning "sound_running" [Result, Byte]
        0x4C SoundCommand "sound_command" [List]
    }

    WAITS, mask 0x1F, aliases [] {
        0x01 WaitForActor "actor" [Byte]
        0x02 WaitForMessage "message" []
        0x03 WaitForCamera "camera" []
        0x04 WaitForSentence "sentence" []
    }

    SYSTEM, mask 0xFF, aliases [] {
        0x01 Restart "restart" []
        0x02 Pause "pause" []
        0x03 Quit "quit" []
    }

    RESOURCES, mask 0x3F, aliases [] {
        0x01 PreloadScript "load_script" [Byte]
        0x02 PreloadSound "load_sound" [Byte]
        0x03 PreloadCostume "load_costume" [Byte]
        0x04 PreloadRoom "load_room" [Byte]
        0x05 DiscardScript "discard_script" [Byte]
        0x06 DiscardSound "discard_sound" [Byte]
        0x07 DiscardCostume "discard_costume" [Byte]
        0x08 DiscardRoom "discard_room" [Byte]
        0x09 LockScript "lock_script" [Byte]
        0x0A LockSound "lock_sound" [Byte]
        0x0B LockCostume "lock_costume" [Byte]
        0x0C LockRoom "lock_room" [Byte]
        0x0D UnlockScript "unlock_script" [Byte]
        0x0E UnlockSound "unlock_sound" [Byte]
        0x0F UnlockCostume "unlock_costume" [Byte]
        0x10 UnlockRoom "unlock_room" [Byte]
        0x11 ClearHeap "clear_heap" []
        0x12 PreloadCharset "load_charset" [Byte]
        0x13 DiscardCharset "discard_charset" [Byte]
        0x14 LoadObject "load_object" [Byte, Word]
    }

    TERMS, mask 0x1F, aliases [] {
        0x01 Push "push" [Word]
        0x02 Sum "add" []
        0x03 Difference "subtract" []
        0x04 Product "multiply" []
        0x05 Quotient "divide" []
        0x06 PushResult "result" [Nested]
    }

    STRINGS, mask 0x1F, aliases [] {
        0x01 StringSet "set" [Byte, Text]
        0x02 StringCopy "copy" [Byte, Byte]
        0x03 StringWrite "write" [Byte, Byte, Byte]
        0x04 StringRead "read" [Result, Byte, Byte]
        0x05 StringNew "new" [Byte, Byte]
    }

    DRAWING, mask 0x1F, aliases [] {
        0x01 DrawAt "at" [Word, Word]
        0x02 DrawState "state" [Word]
        0x1F DrawPlain "plain" []
    }

    ACTOR, mask 0x1F, aliases [] {
        0x00 ActorUnused "unused" [Byte]
        0x01 Costume "costume" [Byte]
        0x02 Speed "speed" [Byte, Byte]
        0x03 StepSound "sound" [Byte]
        0x04 WalkAnimation "walk_animation" [Byte]
        0x05 TalkAnimations "talk_animations" [Byte, Byte]
        0x06 StandAnimation "stand_animation" [Byte]
        0x07 OldAnimations "old_animations" [Byte, Byte, Byte]
        0x08 ActorDefaults "defaults" []
        0x09 Elevation "elevation" [Word]
        0x0A DefaultAnimations "default_animations" []
        0x0B Recolour "colour" [Byte, Byte]
        0x0C TalkColour "talk_colour" [Byte]
        0x0D ActorName "name" [Text]
        0x0E FirstAnimation "first_animation" [Byte]
        0x10 Width "width" [Byte]
        0x11 Scale "scale" [Byte, Byte]
        0x12 NeverMask "never_mask" []
        0x13 AlwaysMask "always_mask" [Byte]
        0x14 IgnoreBoxes "ignore_boxes" []
        0x15 FollowBoxes "follow_boxes" []
        0x16 AnimationSpeed "animation_speed" [Byte]
        0x17 ActorShadow "shadow" [Byte]
    }

    ROOM, mask 0x1F, aliases [] {
        0x01 ScrollLimits "scroll" [Word, Word]
        0x03 ScreenBands "screen" [Word, Word]
        0x04 SetColour "colour" [Word, Word, Word, Modes, Byte]
        0x05 ShakeOn "shake_on" []
        0x06 ShakeOff "shake_off" []
        0x07 ScaleSlot "scale" [Byte, Byte, Modes, Byte, Byte, Modes, UnusedMode, Byte]
        0x08 Intensity "intensity" [Byte, Byte, Byte]
        0x09 SaveOrLoad "save_or_load" [Byte, Byte]
        0x0A Fade "fade" [Word]
        0x0B ColourIntensity "colour_intensity" [Word, Word, Word, Modes, Byte, Byte]
        0x0C Shadow "shadow" [Word, Word, Word, Modes, Byte, Byte]
        0x0D SaveString "save_string" [Byte, Text]
        0x0E LoadString "load_string" [Byte, Text]
        0x0F BlendPalette "blend_palette" [Byte, Modes, Byte, Byte, Modes, Byte]
        0x10 CycleSpeed "cycle_speed" [Byte, Byte]
    }

    BOXES, mask 0x1F, aliases [] {
        0x01 BoxFlags "flags" [Byte, Byte]
        0x02 BoxScale "scale" [Byte, Byte]
        0x03 BoxScaleSlot "scale_slot" [Byte, Byte]
        0x04 RebuildRoutes "rebuild" []
    }

    PRINTING, mask 0x0F, aliases [] {
        0x00 PrintAt "at" [Word, Word]
        0x01 PrintColour "colour" [Byte]
        0x02 PrintClipped "clipped" [Word]
        0x03 PrintErase "erase" [Word, Word]
        0x04 PrintCentred "centre" []
        0x06 PrintLeft "left" []
        0x07 PrintOverhead "overhead" []
        0x08 PrintVoice "voice" [Word, Word]
        0x0F PrintText "text" [Text]
    }

    VERB, mask 0x1F, aliases [] {
        0x01 VerbImage "image" [Word]
        0x02 VerbName "name" [Text]
        0x03 VerbColour "colour" [Byte]
        0x04 VerbHighlight "highlight_colour" [Byte]
        0x05 VerbAt "at" [Word, Word]
        0x06 VerbOn "on" []
        0x07 VerbOff "off" []
        0x08 VerbDelete "delete" []
        0x09 VerbNew "new" []
        0x10 VerbDimColour "dim_colour" [Byte]
        0x11 VerbDim "dim" []
        0x12 VerbKey "key" [Byte]
        0x13 VerbCentred "centre" []
        0x14 VerbNameFromString "name_from_string" [Word]
        0x16 VerbImageFromRoom "image_from_room" [Word, Byte]
        0x17 VerbBackground "background" [Byte]
    }

    VERB_SETS, mask 0x1F, aliases [] {
        0x01 SaveVerbs "save" [Byte, Byte, Byte]
        0x02 RestoreVerbs "restore" [Byte, Byte, Byte]
        0x03 DeleteVerbs "delete" [Byte, Byte, Byte]
    }

    CURSOR, mask 0x1F, aliases [] {
        0x01 CursorOn "on" []
        0x02 CursorOff "off" []
        0x03 InputOn "input_on" []
        0x04 InputOff "input_off" []
        0x05 CursorSoftOn "soft_on" []
        0x06 CursorSoftOff "soft_off" []
        0x07 InputSoftOn "input_soft_on" []
        0x08 InputSoftOff "input_soft_off" []
        0x0A CursorImage "image" [Byte, Byte]
        0x0B CursorHotSpot "hot_spot" [Byte, Byte, Byte]
        0x0C CursorShape "shape" [Byte]
        0x0D Charset "charset" [Byte]
        0x0E CharsetColours "charset_colours" [List]
    }
}
