//! Starts the sample's show, saves it, and plays the same five seconds twice.

use std::error::Error;

use footlight_runtime::{Button, Input, Player, Point, SaveState, Settings, Time};

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.audio = true;
    let mut player = Player::open("samples/encore.dir", settings)?;
    player.run(Time::SECOND);

    player.send(Input::MouseMove(Point::new(320, 338)));
    for input in [Input::MouseDown(Button::Left), Input::MouseUp(Button::Left)] {
        player.send(input);
        player.run(Time::from_millis(50));
    }
    let bytes = player.save()?.to_bytes();
    player.take_audio();

    player.run(Time::from_seconds(5));
    let (picture, audio) = (player.picture().clone(), player.take_audio());
    println!("the score is {}", player.inspect("gShow.pScore")?);

    player.load(&SaveState::from_bytes(&bytes)?)?;
    player.run(Time::from_seconds(5));
    assert!(*player.picture() == picture && player.take_audio() == audio);
    Ok(())
}
