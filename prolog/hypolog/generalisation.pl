:- module(hypolog_generalisation,
          [ equivalent/2,               % +Clause1, +Clause2
            equivalent/3,               % +Clause1, +Clause2, :Options
            reduced/2,                  % +Clause, -Reduced
            reduced/3,                  % +Clause, -Reduced, :Options
            lgg/3,                      % +Clause1, +Clause2, -General
            lgg/4,                      % +Clause1, +Clause2, -General, :Options
            collapse_decides/2          % +General, +Specific
          ]).
:- use_module(collapse).
:- use_module(literals).
:- autoload(library(apply), [exclude/3, foldl/5, foldl/6, include/3, maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [list_to_set/2, member/2]).

/** <module> Plotkin's lattice of clauses, on top of collapse

Options are those of collapses/4.
*/

:- meta_predicate
    equivalent(+, +, :),
    reduced(+, -, :),
    lgg(+, +, -, :).

%!  equivalent(+Clause1, +Clause2) is semidet.
%!  equivalent(+Clause1, +Clause2, :Options) is semidet.
%
%   Each clause collapses into the other.

equivalent(Clause1, Clause2) :-
    equivalent(Clause1, Clause2, []).

equivalent(Clause1, Clause2, Options) :-
    collapses(Clause1, Clause2, _, Options),
    collapses(Clause2, Clause1, _, Options).

%!  reduced(+Clause, -Reduced) is det.
%!  reduced(+Clause, -Reduced, :Options) is det.
%
%   Reduced is a smallest equivalent clause. It is made of literals of Clause,
%   in their order.
%
%       ?- reduced((p(X) :- q(X, Y), q(X, Z), r(Z)), R).
%       R = (p(X) :- q(X, Z), r(Z)).

reduced(Clause, Reduced) :-
    reduced(Clause, Reduced, []).

reduced(Clause, Reduced, Options) :-
    clause_literals(Clause, Literals),
    reduced_literals(Literals, Reduced, Options).

%   A literal that cannot go from a clause cannot go from an equivalent part of it, so one pass is enough.
reduced_literals(Literals0, Reduced, Options) :-
    list_to_set(Literals0, Literals),
    frozen_copy(Literals, Ground, Frozen),
    copy_term_nat(Literals, Patterns),
    foldl(candidate, Patterns, Ground, Candidates, [], LastFirst),
    fix_forced(Candidates),
    drop_redundant(LastFirst, Candidates, Kept, Options),
    maplist(arg(2), Kept, KeptGround),
    maplist(thawed(Frozen), KeptGround, Thawed),
    literals_clause(Thawed, Reduced).

candidate(Pattern, Ground, Pattern-Ground, Earlier, [Pattern-Ground|Earlier]).

%   A literal that matches only itself keeps its variables under every collapse of the clause into
%   itself. Fixing them often forces the next literal, and spares a search for each.
fix_forced(Candidates) :-
    maplist(arg(2), Candidates, Literals),
    fix_forced(Candidates, Literals).

fix_forced(Candidates, Literals) :-
    exclude(is_forced(Literals), Candidates, Free),
    (   Free == Candidates
    ->  true
    ;   fix_forced(Free, Literals)
    ).

is_forced(Literals, Pattern-Ground) :-
    (   ground(Pattern)
    ->  true
    ;   \+ ( member(Pattern, Literals), Pattern \== Ground ),
        Pattern = Ground
    ).

drop_redundant([], Kept, Kept, _).
drop_redundant([Pattern-Ground|Untested], Candidates, Kept, Options) :-
    (   ground(Pattern)
    ->  drop_redundant(Untested, Candidates, Kept, Options)
    ;   image_without(Ground, Candidates, Image, Options)
    ->  include(is_in(Image), Candidates, Fewer),
        include(is_in(Image), Untested, Left),
        trie_destroy(Image),
        drop_redundant(Left, Fewer, Kept, Options)
    ;   % Some power of any collapse leaves its own image in place, and this literal is in every image.
        Pattern = Ground,
        fix_forced(Candidates),
        drop_redundant(Untested, Candidates, Kept, Options)
    ).

%   Image is a trie of the literals that the clause collapses onto, if it can avoid Literal.
image_without(Literal, Candidates, Image, Options) :-
    maplist(arg(1), Candidates, Patterns),
    findall(Other, (member(_-Other, Candidates), Other \== Literal), Others),
    literals_clause(Patterns, General),
    literals_clause(Others, Specific),
    collapses(General, Specific, Substitution, Options),
    trie_new(Image),
    forall(( maplist(call, Substitution), member(Pattern, Patterns) ),
           trie_update(Image, Pattern, true)).

is_in(Image, _-Literal) :-
    trie_lookup(Image, Literal, _).

%!  lgg(+Clause1, +Clause2, -General) is det.
%!  lgg(+Clause1, +Clause2, -General, :Options) is det.
%
%   General is the least general generalisation, reduced: it collapses into both
%   clauses, and so does no more specific clause.
%
%       ?- lgg((p(a) :- q(a, b)), (p(c) :- q(c, b), r(c)), G).
%       G = (p(_A) :- q(_A, b)).

lgg(Clause1, Clause2, General) :-
    lgg(Clause1, Clause2, General, []).

lgg(Clause1, Clause2, General, Options) :-
    clause_literals(Clause1, Literals1),
    copy_term_nat(Clause2, Apart),
    clause_literals(Apart, Literals2),
    frozen_copy(Literals1-Literals2, Ground1-Ground2, _),
    findall(A-B, (member(A, Ground1), member(B, Ground2), same_kind(A, B)), Pairs),
    foldl(generalised, Pairs, Literals, Differences, []),
    keysort(Differences, Sorted),
    share_variables(Sorted),
    reduced_literals(Literals, General, Options).

same_kind(+A, +B) :- same_name(A, B).
same_kind(-A, -B) :- same_name(A, B).

same_name(A, B) :-
    functor(A, Name, Arity),
    functor(B, Name, Arity).

generalised(A-B, General, Differences, Rest) :-
    (   A == B
    ->  General = A,
        Differences = Rest
    ;   compound(A),
        compound(B),
        \+ is_frozen(A),
        compound_name_arguments(A, Name, Left),
        compound_name_arguments(B, Name, Right),
        maplist(paired, Left, Right, Pairs)
    ->  foldl(generalised, Pairs, Arguments, Differences, Rest),
        compound_name_arguments(General, Name, Arguments)
    ;   Differences = [(A-B)-General|Rest]
    ).

paired(A, B, A-B).

share_variables([]).
share_variables([Difference-Variable|Pairs]) :-
    (   Pairs = [Difference-Next|_]
    ->  Next = Variable
    ;   true
    ),
    share_variables(Pairs).

%!  collapse_decides(+General, +Specific) is semidet.
%
%   General entails Specific only if it collapses into it. By Gottlob's theorem
%   that holds unless General can be resolved with itself or Specific is a
%   tautology. Symbols such as `=` and `<` must not be given a meaning either.

collapse_decides(General, Specific) :-
    clause_literals(General, Literals),
    clause_literals(Specific, Others),
    \+ is_recursive(Literals),
    \+ is_tautology(Others),
    \+ ( ( member(Literal, Literals) ; member(Literal, Others) ),
         is_interpreted(Literal)
       ).

is_recursive(Literals) :-
    member(+Head, Literals),
    copy_term_nat(Head, Renamed),
    member(-Goal, Literals),
    \+ \+ unify_with_occurs_check(Renamed, Goal).

is_tautology(Literals) :-
    member(+Head, Literals),
    member(-Goal, Literals),
    Head == Goal.

is_interpreted(Literal) :-
    arg(1, Literal, Atom),
    functor(Atom, Name, 2),
    memberchk(Name, [=, \=, ==, \==, <, >, =<, >=, =:=, =\=, is, @<, @>, @=<, @>=, dif]).
