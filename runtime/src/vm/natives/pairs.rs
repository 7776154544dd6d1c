//! Built-ins for seats with two generals, and for sides.

use crate::game::Side;
use crate::ids::*;
use crate::program::Post;
use crate::trace::Fact;

natives! { pure: true;
    general_at(game, who: Seat, deputy: bool) match game.half(who, Post::of(deputy)) {
        Some(half) => half.general.filter(|_| !half.hidden),
        None => game.board.players[who].general.filter(|_| !deputy),
    };
    is_hidden_at(game, who: Seat, deputy: bool) game.is_hidden(who, Post::of(deputy));
    is_silenced_at(game, who: Seat, deputy: bool) game.half(who, Post::of(deputy)).is_some_and(|half| half.silenced);
    has_two_generals(game, who: Seat) game.pair(who).is_some();
    can_reveal(game, who: Seat) game.board.concealed.has(who) && game.may_reveal(who)?;
    is_on_hidden_deputy(game, who: Seat, skill: SkillId) game.post_hiding(who, skill).map(|post| post == Post::Deputy);
    are_companions(game, general: GeneralId, another: GeneralId) game.program.are_companions(general, another);
    chosen_generals(game, who: Seat) {
        let chosen: Vec<GeneralId> = game.all_chosen_for(who).collect();
        game.heap.list(chosen)
    };
    has_side(game, who: Seat) game.side(who)?.is_some();
    stands_alone(game, who: Seat) matches!(game.side(who)?, Some(Side::Apart(_)));
    same_side(game, who: Seat, another: Seat) {
        let side = game.side(who)?;
        side.is_some() && side == game.side(another)?
    };
    would_join(game, who: Seat, another: Seat) {
        let side = game.eventual_side(who)?;
        side.is_some() && side == game.side(another)?
    };
}

natives! { pure: false;
    set_generals(game, who: Seat, main: GeneralId, deputy: GeneralId) {
        game.seat_pair(who, [main, deputy]);
        game.tell(Fact::Paired(who));
        game.settle()?
    };
    reveal_at(game, who: Seat, deputy: bool) if game.may_reveal(who)? { game.start_revealing(who, Post::of(deputy)) };
    turn_up_generals(game, who: Seat) {
        game.turn_up_generals(who)?;
        game.settle()?
    };
    hide_at(game, who: Seat, deputy: bool) game.hide_general(who, Post::of(deputy))?;
    silence_at(game, who: Seat, deputy: bool) game.silence_general(who, Post::of(deputy))?;
    remove_at(game, who: Seat, deputy: bool) game.remove_general(who, Post::of(deputy))?;
    enlist_deputy(game, who: Seat, general: GeneralId) {
        if game.board.is_alive(who) && game.half(who, Post::Deputy).is_some_and(|half| half.general.is_none()) {
            game.enlist(who, Post::Deputy, general);
            game.start_revealing(who, Post::Deputy);
        }
    };
    look_at(game, who: Seat, another: Seat, deputy: bool) game.look_at_general(who, another, Post::of(deputy));
}
