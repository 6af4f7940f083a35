:- module(hypolog_dues,
          [ dues/5,                     % +Round, +Draft, +Cover, +Debts, -Dues
            has_room/5                  % +Round, +Draft, +Choice, +Debts, +Limit
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(language).
:- use_module(masks).
:- use_module(near_misses).
:- use_module(redundancy).
:- use_module(refinement).
:- use_module(round).
:- autoload(parts, [pieces/3]).
:- set_prolog_flag(optimise, true).

/** <module> Where a clause has yet to grow

A _due_ is a bit set of variables, one of which is in a further literal of every
wanted refinement: a debt (redundancy.pl), what a near miss tells (near_misses.pl),
a head variable that is missing, or a piece of a part (parts.pl).
*/

%!  dues(+Round, +Draft, +Cover, +Debts, -Dues) is det.

dues(Round, Draft, Cover, Debts, Dues) :-
    findall(Variables, due(Round, Draft, Cover, Debts, Variables), Dues).

due(Round, Draft, _, Debts, Variables) :-
    due_debt(Round, Draft, Debts, Variables).
due(Round, Draft, Cover, _, Variables) :-
    get_dict(language, Round, Language),
    (   get_dict(parts, Round, true)
    ->  pieces(Language, Draft, Pieces),
        member(Variables, Pieces)
    ;   draft_size(Draft, Size),
        Longer is Size + 1,
        telling_variables(Round, Draft, Cover, Longer, Variables)
    ;   missing_variables(Language, Draft, Missing),
        Missing =\= 0,
        bit(Missing, Variable),
        Variables is 1 << Variable
    ).

%!  has_room(+Round, +Draft, +Choice, +Debts, +Limit) is semidet.
%
%   Draft, which took Choice when it had Debts, can meet its dues within the size
%   Limit. This needs no bindings, so it is asked before they are made.

has_room(Round, Draft, choice(_, _, template(NewTypes, _, _, _), Cover, Kind, _), Debts0, Limit) :-
    draft_size(Draft, Size),
    get_dict(max_size, Round, MaxSize),
    (   Size + 3 =< min(Limit, MaxSize)
    ->  true
    ;   last_literal(Draft, lit(_, Arguments)),
        variable_mask(Arguments, Touched),
        draft_variables(Draft, Count),
        length(NewTypes, Added),
        New is (1 << Count) - (1 << (Count - Added)),
        arg(1, Kind, Effect),
        findall(Debt, sure_debt(Effect, Debts0, Touched, New, Debt), Debts),
        dues(Round, Draft, Cover, Debts, Dues),
        get_dict(language, Round, Language),
        draft_types(Draft, Types),
        language_memo(Language, literals(Types, Dues), Literals, least_literals(Language, Draft, Dues, Literals)),
        Least is Size + Literals,
        affordable(Round, Limit, Least)
    ).

sure_debt(Effect, Debts, Touched, New, Debt) :-
    member(Old, Debts),
    ( Old /\ Touched =:= 0 -> Debt = Old ; Effect == idle, Debt is Old \/ New ).
sure_debt(idle, _, _, New, New) :-
    New =\= 0.

%   One, two, or three for more. A literal that could follow another could come first,
%   with new variables, unless it needs them as inputs.
least_literals(Language, Draft, Dues, Count) :-
    draft_types(Draft, Types),
    language_memo(Language, reaches(Types), Reaches, reaches(Language, Draft, Reaches)),
    (   member(Mask, Reaches),
        touches_all(Dues, Mask)
    ->  Count = 1
    ;   ( get_dict(waits, Language, true) ; two_reach(Reaches, Dues) )
    ->  Count = 2
    ;   Count = 3
    ).

two_reach(Reaches, Dues) :-
    member(First, Reaches),
    member(Second, Reaches),
    First =< Second,
    Both is First \/ Second,
    touches_all(Dues, Both).

%   The sets of the draft's variables that one literal can have.
reaches(Language, Draft, Reaches) :-
    fresh_scopes(Language, Draft, 0, Scopes),
    findall(Mask,
            ( member(scope(Scope, Shelf), Scopes),
              variable_mask(Scope, Own),
              language_memo(Language, heads(Shelf), AllHeads, shelf_heads(Language, Shelf, AllHeads)),
              member(Heads, AllHeads),
              Mask is Own \/ Heads
            ),
            Masks),
    sort(Masks, Reaches).

shelf_heads(Language, Shelf, AllHeads) :-
    findall(Heads, shelf_template(Language, Shelf, _, _, _, template(_, Heads, _, _)), Found),
    sort(Found, AllHeads).
