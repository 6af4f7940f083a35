:- module(hypolog_scouting,
          [ promising/5                 % +Choices, +Round, +Cover, +Detours, -Branches
          ]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(choices).
:- set_prolog_flag(optimise, true).

/** <module> Going deep early, along the literals that look best

Limited discrepancy search. Literals are ranked by FOIL's information gain. The
best one is free, and the one of rank R costs about log2(R) of the detours that a
path may take. A literal that only brings new variables gains nothing yet, and
costs one. A literal with many answers costs more.
*/

%!  promising(+Choices, +Round, +Cover, +Detours, -Branches) is det.
%
%   Branches has DetoursLeft-Choice for the Choices that a clause with Cover can
%   afford, or for all of them if Detours is `any`.

promising(Choices, _, _, any, Branches) :-
    !,
    unlimited(Choices, Branches).
promising(Choices, Round, Cover, Detours, Branches) :-
    get_dict(positives, Round, Positives),
    information(Cover, Positives, _, Before),
    by_gain(Choices, Positives, Before, Gains, Gainless),
    sort(1, @>=, Gains, Sorted),
    pairs_values(Sorted, Gainful),
    ranked_tolls(Gainful, 0, Tolls, Flat),
    ( Gainful == [] -> Toll = 0 ; Toll = 1 ),
    flat_tolls(Gainless, Toll, Flat),
    within(Tolls, Round, Detours, Branches).

unlimited([], []).
unlimited([Choice|Choices], [any-Choice|Branches]) :-
    unlimited(Choices, Branches).

information(Cover, Positives, Count, Information) :-
    Count is popcount(Cover /\ Positives),
    Information is log((Count + 1) / (popcount(Cover) + 2.0)).

by_gain([], _, _, [], []).
by_gain([Choice|Choices], Positives, Before, Gains, Gainless) :-
    Choice = choice(_, _, template(NewTypes, _, _, _), Cover, _, _),
    information(Cover, Positives, Count, After),
    Gain is Count * (After - Before),
    (   ( Gain > 0 ; NewTypes == [] )
    ->  Gains = [Gain-Choice|More],
        by_gain(Choices, Positives, Before, More, Gainless)
    ;   Gainless = [Choice|More],
        by_gain(Choices, Positives, Before, Gains, More)
    ).

ranked_tolls([], _, Tolls, Tolls).
ranked_tolls([Choice|Choices], Rank, [Toll-Choice|Tolls], Tail) :-
    Toll is msb(2 * Rank + 1),
    Next is Rank + 1,
    ranked_tolls(Choices, Next, Tolls, Tail).

flat_tolls([], _, []).
flat_tolls([Choice|Choices], Toll, [Toll-Choice|Tolls]) :-
    flat_tolls(Choices, Toll, Tolls).

within([], _, _, []).
within([Toll-Choice|Tolls], Round, Detours, Branches) :-
    (   Toll =< Detours,
        choice_answers(Round, Choice, Answers),
        Left is Detours - Toll - msb(1 + truncate(Answers) // 8),
        Left >= 0
    ->  Branches = [Left-Choice|More]
    ;   Branches = More
    ),
    within(Tolls, Round, Detours, More).
