:- module(hypolog_scouting,
          [ promising/5                 % +Choices, +Round, +Cover, +Detours, -Branches
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> Going deep early, along the literals that look best

Limited discrepancy search. Literals are ranked by FOIL's information gain. The
best one is free, and the one of rank R costs about log2(R) of the detours that a
path may take. A literal that only brings new variables gains nothing yet, so
those are ranked apart.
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
    affordable(Gainful, 0, Detours, First),
    ( Gainful == [] -> Rank = 0 ; Rank = 1 ),
    affordable(Gainless, Rank, Detours, Second),
    append(First, Second, Branches).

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

affordable([Choice|Choices], Rank, Detours, [Left-Choice|Branches]) :-
    Left is Detours - msb(2 * Rank + 1),
    Left >= 0,
    !,
    Next is Rank + 1,
    affordable(Choices, Next, Detours, Branches).
affordable(_, _, _, []).
