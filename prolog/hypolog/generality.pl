:- module(hypolog_generality,
          [ generalisations/2,          % +Conjunctions, -NumberLists
            most_specific/2,            % +Conjunctions, -Numbers
            most_general/2,             % +Conjunctions, -Numbers
            irreducible/1               % +Conjunction
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, reverse/2, select/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(collapse, [literals_collapse/2]).

/** <module> Many conjunctions, ordered by collapse

A conjunction is a list of literals, and all its variables are existential. One
is as general as another if it collapses into it. `A \= B` says the same as
`B \= A`. Conjunctions go by their position in the list, counted from 0.

They are compared through a tree of their beginnings: if a beginning does not
collapse into a conjunction, nothing that starts with it does. So conjunctions
that start alike should share their variables.
*/

%!  generalisations(+Conjunctions, -NumberLists) is det.
%
%   For each conjunction, the numbers of those as general as it.
%
%       ?- generalisations([[p(X, Y)], [p(X, Y), p(Y, X)], [q(X)]], Lists).
%       Lists = [[0], [0, 1], [2]].

generalisations(Conjunctions, NumberLists) :-
    beginnings(Conjunctions, Tree),
    maplist(all_as_general(Tree), Conjunctions, NumberLists).

all_as_general(Tree, Conjunction, Numbers) :-
    findall(Number, as_general(Tree, Conjunction, Number), Numbers).

%!  most_general(+Conjunctions, -Numbers) is det.
%!  most_specific(+Conjunctions, -Numbers) is det.
%
%   No two of Conjunctions may be equivalent. most_specific/2 is fastest if the
%   short ones come first.

most_general(Conjunctions, Numbers) :-
    beginnings(Conjunctions, Tree),
    findall(Number,
            ( nth0(Number, Conjunctions, Conjunction),
              \+ more_general(Tree, Conjunction-Number, _)
            ),
            Numbers).

most_specific(Conjunctions, Numbers) :-
    beginnings(Conjunctions, Tree),
    numbered(Conjunctions, 0, Pairs),
    reverse(Pairs, LongFirst),
    foldl(mark_generalisations(Tree), LongFirst, 0, Marked),
    findall(Number, ( member(_-Number, Pairs), getbit(Marked, Number) =:= 0 ), Numbers).

%   What is above a marked conjunction was marked with it.
mark_generalisations(Tree, Conjunction-Number, Marked0, Marked) :-
    (   getbit(Marked0, Number) =:= 1
    ->  Marked = Marked0
    ;   findall(Other, ( more_general(Tree, Conjunction-Number, Other), getbit(Marked0, Other) =:= 0 ), New),
        foldl(with_bit, New, Marked0, Marked)
    ).

with_bit(Number, Bits0, Bits) :-
    Bits is Bits0 \/ 1 << Number.

more_general(Tree, Conjunction-Number, Other) :-
    as_general(Tree, Conjunction, Other),
    Other \== Number.

%!  irreducible(+Conjunction) is semidet.
%
%   No shorter conjunction is equivalent to Conjunction.

irreducible(Conjunction) :-
    \+ ( select(_, Conjunction, Shorter),
         both_ways(Shorter, Target),
         literals_collapse(Conjunction, Target)
       ).

as_general(Tree, Conjunction, Number) :-
    both_ways(Conjunction, Target),
    collapsing(Tree, Target, Number).

collapsing(tree(_, Numbers, _), _, Number) :-
    member(Number, Numbers).
collapsing(tree(_, _, Trees), Target, Number) :-
    member(Tree, Trees),
    Tree = tree(Beginning, _, _),
    literals_collapse(Beginning, Target),
    collapsing(Tree, Target, Number).

both_ways([], []).
both_ways([Literal|Literals], [Literal|Both]) :-
    (   Literal = (One \= Other)
    ->  Both = [Other \= One|Rest]
    ;   Both = Rest
    ),
    both_ways(Literals, Rest).

%   tree(Beginning, Numbers, Trees): the conjunctions that are just Beginning,
%   and a tree for each literal that comes next in some other.
beginnings(Conjunctions, Tree) :-
    numbered(Conjunctions, 0, Pairs),
    tree(Pairs, [], Tree).

tree(Pairs, Beginning, tree(Beginning, Numbers, Trees)) :-
    by_next_literal(Pairs, Numbers, Longer),
    keysort(Longer, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(branch(Beginning), Groups, Trees).

branch(Beginning0, Literal-Pairs, Tree) :-
    append(Beginning0, [Literal], Beginning),
    tree(Pairs, Beginning, Tree).

by_next_literal([], [], []).
by_next_literal([Literals-Number|Pairs], Numbers, Longer) :-
    (   Literals = [Next|Rest]
    ->  Longer = [Next-(Rest-Number)|Others],
        by_next_literal(Pairs, Numbers, Others)
    ;   Numbers = [Number|Others],
        by_next_literal(Pairs, Others, Longer)
    ).

numbered([], _, []).
numbered([Item|Items], Number, [Item-Number|Pairs]) :-
    Next is Number + 1,
    numbered(Items, Next, Pairs).
