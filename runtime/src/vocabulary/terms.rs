//! The closed sets of words that every game shares.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::Lang;

use crate::value::{Value, Word};

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal $zh:literal,)+ })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            /// As written in source.
            pub fn spelling(self) -> &'static str {
                [$($word),+][self as usize]
            }

            /// As shown to a player.
            pub fn shown(self, lang: Lang) -> String {
                lang.pick(self.spelling(), [$($zh),+][self as usize]).replace('_', " ")
            }
        }

        impl Value for $name {
            #[inline]
            fn from_word(word: Word) -> Self {
                Self::ALL.get(word as usize).copied().unwrap_or(Self::ALL[0])
            }
            #[inline]
            fn word(self) -> Word {
                self as Word
            }
        }
    )*};
}

terms! {
    Suit { Spade "♠" "♠", Heart "♥" "♥", Club "♣" "♣", Diamond "♦" "♦", }
    Colour { Red "red" "红色", Black "black" "黑色", }
    Class { Basic "basic" "基本牌", Trick "trick" "锦囊牌", Equipment "equipment" "装备牌", }
    Gender { Male "male" "男性", Female "female" "女性", }
    Phase {
        Start "start_phase" "准备阶段",
        Judge "judge_phase" "判定阶段",
        Draw "draw_phase" "摸牌阶段",
        Play "play_phase" "出牌阶段",
        Discard "discard_phase" "弃牌阶段",
        End "end_phase" "结束阶段",
    }
    Zone {
        Deck "draw_pile" "牌堆",
        Discard "discard_pile" "弃牌堆",
        Processing "processing_area" "处理区",
        Hand "hand_zone" "手牌区",
        Equipment "equipment_zone" "装备区",
        Judgement "judgement_zone" "判定区",
        Pile "pile_zone" "武将牌上",
        Outside "outside" "游戏外",
    }
    /// Why cards move.
    Reason {
        Put "placed" "置入",
        Draw "drawn" "摸",
        Gain "gained" "获得",
        Give "given" "交给",
        Discard "discarded" "弃置",
        Use "used" "使用",
        Play "played" "打出",
        Judge "judged" "判定",
        Recast "recasting" "重铸",
        Swap "swapped" "交换",
        Compare "compared" "拼点",
    }
    /// A stretch of play, for limits, durations and history.
    Period { Phase "phase" "阶段", Turn "turn" "回合", Round "round" "轮", Game "game" "局", }
}

impl Suit {
    #[inline]
    pub fn colour(self) -> Colour {
        match self {
            Suit::Heart | Suit::Diamond => Colour::Red,
            Suit::Spade | Suit::Club => Colour::Black,
        }
    }
}

impl Zone {
    /// Whether cards here belong to a player.
    pub fn is_personal(self) -> bool {
        matches!(self, Zone::Hand | Zone::Equipment | Zone::Judgement | Zone::Pile)
    }
}
