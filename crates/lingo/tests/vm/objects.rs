//! Parent scripts, ancestors, factories and XObjects.

use crate::scenario::{check, check_old};

const ANIMALS: &str = r#"
    == animal
    property legs, name
    on new me, count
      legs = count
      name = "animal"
      return me
    end
    on describe me
      return name && legs && me.noise()
    end
    on noise me
      return "..."
    end
    == dog
    property ancestor, name
    on new me
      ancestor = new(script "animal", 4)
      name = "dog"
      return me
    end
    on noise me
      return "woof"
    end
    on hurt me
      me.legs = me.legs - 1
    end
    == stone
    property weight"#;

fn check_animals(main: &str, expected: &[&str]) {
    check(&format!("on main\n{main}\nend{ANIMALS}"), expected);
}

#[test]
fn an_ancestor_lends_handlers_and_properties_but_keeps_its_own() {
    check_animals(
        r#"dog = new script("dog")
           hurt dog
           put describe(dog), dog.name, the legs of dog, dog.handler(#describe), dog.handlers()
           dog.fly()"#,
        &[
            r#""animal 3 woof" "dog" 3 1 [#new, #noise, #hurt]"#,
            "error: Handler not found in object: #fly",
        ],
    );
}

#[test]
fn an_instance_answers_to_the_functions_of_property_lists() {
    check_animals(
        r#"stone = script("stone").new()
           stone[#weight] = 2
           setaProp stone, #age, 9
           put stone.count, getPropAt(stone, 2), stone[1], getaProp(stone, #none), stone.ilk
           put script("animal").rawNew().legs
           put stone.none"#,
        &["2 #age 2 <Void> #instance", "<Void>", "error: Property not found: #none"],
    );
}

#[test]
fn call_passes_over_listed_objects_without_the_handler() {
    check_animals(
        r#"dog = new(script "dog")
           all = [dog, new(script "stone"), 5, dog]
           call #hurt, all
           put dog.legs, call(#noise, all), callAncestor(#noise, dog), callAncestor(#describe, [dog])
           call #hurt, all[2]"#,
        &[r#"2 "woof" "..." "animal 2 woof""#, "error: Handler not found in object: #hurt"],
    );
}

#[test]
fn a_list_can_be_an_ancestor_and_a_circle_of_ancestors_ends() {
    check_animals(
        r#"stone = new(script "stone")
           stone.ancestor = [#colour: 7]
           put stone.colour, stone.getLast()
           stone.ancestor = stone
           put stone.colour"#,
        &["7 7", "error: Property not found: #colour"],
    );
}

#[test]
fn a_call_within_a_script_keeps_the_object_that_is_running() {
    check_old(
        r#"on main
             set first = birth(script "box", 1)
             set second = birth(script "box", 2)
             compare(first, second)
           end
           == box
           property content
           on birth me, x
             set content = x
             return me
           end
           on peek
             return content
           end
           on compare me, other
             put peek(), peek(other)
           end"#,
        &["1 2"],
    );
}

#[test]
fn factories_make_objects_that_are_called_like_handlers() {
    check_old(
        r#"on main
             set tally = Counter(mNew, 10)
             tally(mAdd, 5)
             tally(mPut, 3, "x")
             put tally(mPerform, #mTwice), tally(mGet, 3), tally(mGet, 1)
             put tally(mRespondsTo, "mAdd"), tally(mRespondsTo, "mFly"), objectP(factory("Counter"))
             tally(mDispose)
           end
           factory Counter
           method mNew start
             instance total
             set total = start
           method mAdd amount
             set total = total + amount
           method mTwice
             me(mAdd, total)
             return total"#,
        &[r#"30 "x" 0"#, "1 0 1"],
    );
}

#[test]
fn an_xobject_takes_its_own_methods() {
    check_old(
        "on main
           set three = Adder(mNew, 3)
           put three(mAdd, 4), mAdd(three, 5)
           three(mFly)
         end",
        &["7 8", "error: Handler not found in object: #mFly"],
    );
}
