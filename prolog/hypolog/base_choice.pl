:- module(hypolog_base_choice,
          [ choose_bases/5,             % +Wanted, +Unwanted, +Allowed, +Room, -Rules
            useful_bases/3              % +Derivations, +Chosen, -Mask
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(base_clauses).
:- set_prolog_flag(optimise, true).

/** <module> The base clauses that complete some links

A set of base clauses, a mask, completes a derivation (derivations.pl) if it meets
each of its leaves.
*/

%!  choose_bases(+Wanted, +Unwanted, +Allowed, +Room, -Rules) is nondet.
%
%   Rules complete a derivation in each list of Wanted, and none in the list
%   Unwanted. They are among the mask Allowed, and Room is room(Size, Count,
%   Largest): their total size, their number and the size of one, at most.

choose_bases(Wanted, Unwanted, Allowed, Room, Rules) :-
    choose(Wanted, Unwanted, Allowed, Room, 0, Rules).

choose(Wanted, Unwanted, Allowed, Room, Chosen, Rules) :-
    \+ completes_one(Chosen, Unwanted),
    exclude(completes_one(Chosen), Wanted, Open),
    (   Open == []
    ->  Rules = []
    ;   next_base(Open, Chosen, Allowed, Room, Size, Bit, Rule),
        Room = room(Total, Count, Largest),
        SizeLeft is Total - Size,
        CountLeft is Count - 1,
        More is Chosen \/ Bit,
        Rules = [Rule|Rest],
        choose(Open, Unwanted, Allowed, room(SizeLeft, CountLeft, Largest), More, Rest)
    ).

%   The last clause must serve every open example; an earlier one, the first.
next_base(Open, Chosen, Allowed, room(Total, Count, Largest), Size, Bit, Rule) :-
    Count > 0,
    foldl(serving(Chosen), Open, Allowed, Last),
    (   Candidates = Last,
        Most is min(Total, Largest)
    ;   Count > 1,
        Open = [First|_],
        serving(Chosen, First, Allowed, Some),
        Candidates is Some /\ \Last,
        Most is min(Total - 2, Largest)
    ),
    between(2, Most, Size),
    base_clause(Candidates, Size, Bit, Rule).

serving(Chosen, Derivations, Mask0, Mask) :-
    useful_bases(Derivations, Chosen, Useful),
    Mask is Mask0 /\ Useful.

completes_one(Chosen, Derivations) :-
    member(Leaves, Derivations),
    \+ ( member(Leaf, Leaves), Leaf /\ Chosen =:= 0 ),
    !.

%!  useful_bases(+Derivations, +Chosen, -Mask) is det.
%
%   Mask has the clauses of each leaf that the mask Chosen does not meet.

useful_bases(Derivations, Chosen, Mask) :-
    foldl(foldl(open_leaf(Chosen)), Derivations, 0, Mask).

open_leaf(Chosen, Leaf, Mask0, Mask) :-
    ( Leaf /\ Chosen =:= 0 -> Mask is Mask0 \/ Leaf ; Mask = Mask0 ).
