:- module(hypolog_memo,
          [ new_memo/1,                 % -Memo
            memo/4,                     % +Memo, +Key, -Value, :Goal
            recall/3,                   % +Memo, +Key, -Value
            remember/3,                 % +Memo, +Key, +Value
            next_number/3               % +Memo, +Counter, -Number
          ]).

/** <module> Results that survive backtracking

A memo is a trie, so it is reclaimed with the last term that refers to it.
*/

:- meta_predicate memo(+, +, -, 0).

%!  new_memo(-Memo) is det.

new_memo(Memo) :-
    trie_new(Memo).

%!  memo(+Memo, +Key, -Value, :Goal) is semidet.
%
%   Goal computes Value, the first time that Key is asked for.

memo(Memo, Key, Value, Goal) :-
    (   trie_lookup(Memo, Key, Known)
    ->  Value = Known
    ;   call(Goal)
    ->  remember(Memo, Key, Value)
    ).

%!  recall(+Memo, +Key, -Value) is semidet.

recall(Memo, Key, Value) :-
    trie_lookup(Memo, Key, Value).

%!  remember(+Memo, +Key, +Value) is det.

remember(Memo, Key, Value) :-
    trie_update(Memo, Key, Value).

%!  next_number(+Memo, +Counter, -Number) is det.
%
%   Number is 1 at the first call for Counter, 2 at the second, and so on.

next_number(Memo, Counter, Number) :-
    (   trie_lookup(Memo, counter(Counter), Last)
    ->  Number is Last + 1
    ;   Number = 1
    ),
    trie_update(Memo, counter(Counter), Number).
