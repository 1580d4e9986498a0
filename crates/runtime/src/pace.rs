//! The rules that keep a title's clock with the wall clock. All times are the title's.

use footlight_core::Time;

/// Up to this much lateness is made up by playing faster. More would show as a burst.
const MOST_CATCHING_UP: Time = Time::from_millis(100);
/// How much work is done between looks at the wall clock.
const SLICE: Time = Time::from_millis(5);
/// A busy script is run in batches, so that the host can rest between them.
const BATCH: Time = Time::from_millis(4);
/// What is due at exactly a limit has not happened, so a wake comes just after it.
const JUST_AFTER: Time = Time::from_micros(50);

#[derive(Debug, PartialEq, Eq)]
pub struct Step {
    /// How far the clock must jump, because the host has fallen behind.
    pub lag: Option<Time>,
    pub until: Time,
}

/// The next step towards `present`, for a title that has no work before `due`.
pub fn step(due: Time, present: Time) -> Step {
    match present - due {
        late if late > MOST_CATCHING_UP => Step { lag: Some(late), until: present },
        _ => Step { lag: None, until: present.min(due + SLICE) },
    }
}

/// When to wake a title that has reached `now`. `None` if only input can give it work.
pub fn wake(now: Time, due: Time) -> Option<Time> {
    let wake = if due > now { due + JUST_AFTER } else { now + BATCH };
    (wake < Time::NEVER).then_some(wake)
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn millis(count: u64) -> Time {
        Time::from_millis(count)
    }

    #[test]
    fn a_long_sleep_is_no_lag() {
        assert_eq!(step(millis(9000), millis(9001)), Step { lag: None, until: millis(9001) });
        assert_eq!(step(Time::NEVER, millis(9001)), Step { lag: None, until: millis(9001) });
    }

    #[test]
    fn a_little_lateness_is_made_up_and_much_is_jumped() {
        assert_eq!(step(millis(1000), millis(1060)), Step { lag: None, until: millis(1005) });
        let jump = Step { lag: Some(millis(2000)), until: millis(3000) };
        assert_eq!(step(millis(1000), millis(3000)), jump);
    }

    #[test]
    fn a_busy_title_lets_the_host_rest_and_an_idle_one_lets_it_sleep() {
        assert_eq!(wake(millis(10), millis(10)), Some(millis(14)));
        assert_eq!(wake(millis(10), millis(500)).map(Time::millis), Some(500));
        assert_eq!(wake(millis(10), Time::NEVER), None);
    }
}
