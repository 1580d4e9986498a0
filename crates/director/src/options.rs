//! The player's settings that are plain numbers which scripts read and set.

use director_formats::Config;
use director_stage::StageDepth;
use director_stage::text::CheckMark;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Options {
    pub check_box_access: i32,
    pub check_box_type: i32,
    pub color_depth: i32,
    pub idle_handler_period: i32,
    /// Once set it stays so, and keeps a title from the folders and the clipboard.
    pub safe_player: bool,
    /// The stage is not drawn.
    pub update_lock: i32,
    /// `the digitalVideoTimeScale`, once it has been set.
    pub video_time_scale: Option<u32>,

    // These tuned the computers of the time, or a projector's window, and so have nothing to change.
    pub allow_custom_caching: i32,
    pub allow_graphic_menu: i32,
    pub allow_save_local: i32,
    pub allow_transport_control: i32,
    pub allow_volume_control: i32,
    pub allow_zooming: i32,
    pub beep_on: i32,
    pub button_style: i32,
    pub center_stage: i32,
    pub cpu_hog_ticks: i32,
    pub debug_playback_enabled: i32,
    pub disable_imaging_transformation: i32,
    pub edit_shortcuts_enabled: i32,
    pub emulate_multi_button_mouse: i32,
    pub exit_lock: i32,
    pub fix_stage_size: i32,
    pub full_color_permit: i32,
    pub idle_load_mode: i32,
    pub idle_load_period: i32,
    pub idle_load_tag: i32,
    pub idle_read_chunk_size: i32,
    pub image_direct: i32,
    pub inline_ime_enabled: i32,
    pub net_throttle_ticks: i32,
    pub pre_load_event_abort: i32,
    pub pre_load_ram: i32,
    pub roman_lingo: i32,
    pub search_current_folder: i32,
    pub sound_keep_device: i32,
    pub sound_mix_media: i32,
    pub switch_color_depth: i32,
    pub trace_load: i32,
    pub use_fast_quads: i32,
}

impl Options {
    pub fn new(config: &Config) -> Self {
        let depth = StageDepth::for_movie(config.version, config.color_depth);
        Self {
            color_depth: if depth == StageDepth::Indexed { 8 } else { 32 },
            idle_handler_period: 1,
            allow_custom_caching: 1,
            allow_graphic_menu: 1,
            allow_save_local: 1,
            allow_transport_control: 1,
            allow_volume_control: 1,
            allow_zooming: 1,
            center_stage: 1,
            cpu_hog_ticks: 20,
            edit_shortcuts_enabled: 1,
            full_color_permit: 1,
            idle_read_chunk_size: 32 * 1024,
            inline_ime_enabled: 1,
            net_throttle_ticks: 15,
            roman_lingo: 1,
            search_current_folder: 1,
            sound_keep_device: 1,
            sound_mix_media: 1,
            ..Self::default()
        }
    }

    pub fn check_mark(&self) -> CheckMark {
        match self.check_box_type {
            1 => CheckMark::Square,
            2 => CheckMark::Filled,
            _ => CheckMark::Cross,
        }
    }
}
