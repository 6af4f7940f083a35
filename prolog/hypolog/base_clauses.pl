:- module(hypolog_base_clauses,
          [ with_base_clauses/2,        % +Setting, :Goal
            base_answer/4,              % +Atom, +MaxSize, +Allowed, -Mask
            bases_covering/3,           % +Examples, +MaxSize, -Mask
            bases_up_to/2,              % +Size, -Mask
            base_clause/4,              % +Mask, +Size, -Bit, -Rule
            base_effort/1               % -Effort
          ]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(linked_drafts).
:- use_module(memo).
:- use_module(proof).
:- use_module(refinement).
:- use_module(masks).
:- set_prolog_flag(optimise, true).

/** <module> All the base clauses that a recursion could end in, run at once

A base clause calls only the background. Their drafts form a tree, which is grown
as far as goals reach into it, and a goal runs down all its branches together.
Each well-formed clause in it has a bit, so one answer comes with the mask of all
the clauses that give it. A rule is rule(Name/Arity, Body).
*/

:- meta_predicate with_base_clauses(+, 0).

:- thread_local
    root/3,                             % Atom, Variables, Node
    unexpanded/3,                       % Node, Family, Position
    edge/5,                             % Node, Variables, Wanted, Child, Number
    numbered/2.                         % Number, Rule

%!  with_base_clauses(+Setting, :Goal) is semidet.
%
%   Run Goal once, with the base clauses of Setting (linked_search.pl) at hand.

with_base_clauses(Setting, Goal) :-
    b_setval(hypolog_base_setting, Setting),
    setup_call_cleanup(plant(Setting), once(Goal), uproot).

plant(Setting) :-
    new_memo(Memo),
    nb_setval(hypolog_bases, Memo),
    remember(Memo, effort, 0),
    get_dict(bases, Setting, Languages),
    forall(member(Language, Languages),
           ( language_head(Language, Name/Arity),
             get_dict(max_variables, Language, Count),
             length(Arguments, Arity),
             length(All, Count),
             append(Arguments, _, All),
             Atom =.. [Name|Arguments],
             Variables =.. [v|All],
             empty_draft(Language, Draft),
             new_family(Language, [Draft], Family),
             new_node(Family, 1, Node),
             assertz(root(Atom, Variables, Node))
           )).

uproot :-
    retractall(root(_, _, _)),
    retractall(unexpanded(_, _, _)),
    retractall(edge(_, _, _, _, _)),
    retractall(numbered(_, _)),
    nb_getval(hypolog_bases, Memo),
    trie_destroy(Memo).

%   Siblings share most of their drafts, so those are stored together.
new_family(Language, Drafts, Family) :-
    nb_getval(hypolog_bases, Memo),
    next_number(Memo, families, Family),
    language_head(Language, Head),
    remember(Memo, family(Family), Head-Drafts).

new_node(Family, Position, Node) :-
    nb_getval(hypolog_bases, Memo),
    next_number(Memo, nodes, Node),
    assertz(unexpanded(Node, Family, Position)).

%!  base_answer(+Atom, +MaxSize, +Allowed, -Mask) is nondet.
%
%   Atom, as it is then bound, follows from each base clause in Mask, which are
%   among the mask Allowed and no larger than MaxSize.

base_answer(Atom, MaxSize, Allowed, Mask) :-
    nb_getval(hypolog_bases, Memo),
    term_variables(Atom, Outputs),
    (   trie_lookup(Memo, goal(Atom), Size-Answers),
        Size >= MaxSize
    ->  true
    ;   % A term that shares its parts may be vast once it is written out as a key.
        ( size_abstract_term(20 000, Atom, Same), Same == Atom -> true ; throw(too_large) ),
        findall(Outputs-Bit, proved_by(Atom, MaxSize, Bit), Pairs),
        copy_term_nat(Pairs, Plain),
        merge_masks(Plain, Answers),
        remember(Memo, goal(Atom), MaxSize-Answers),
        length(Pairs, Count),
        add_effort(Memo, Count + 10)
    ),
    member(Outputs-Clauses, Answers),
    Mask is Clauses /\ Allowed,
    Mask \== 0.

%!  bases_covering(+Examples, +MaxSize, -Mask) is det.
%
%   Mask has the clauses up to MaxSize that prove one of Examples, which must be
%   the same in every call.

bases_covering(Examples, MaxSize, Mask) :-
    nb_getval(hypolog_bases, Memo),
    memo(Memo, covering(MaxSize), Mask,
         ( findall(any-Some, ( member(Example, Examples), proved_within_budget(Example, MaxSize, Some) ), Pairs),
           merge_masks([any-0|Pairs], [any-Mask])
         )).

proved_within_budget(Example, MaxSize, Mask) :-
    proof_budget(Inferences),
    bounded_proof(base_answer(Example, MaxSize, -1, Mask), Inferences, true).

proved_by(Atom, MaxSize, Bit) :-
    root(Atom, Variables, Node),
    b_getval(hypolog_base_setting, Setting),
    get_dict(thrifty, Setting, Thrifty),
    term_variables(Atom, Outputs),
    descend(Node, Variables, Outputs, MaxSize, Number),
    % An output that is left unbound sets what comes after the call guessing.
    ( Thrifty == true -> ground(Atom) ; true ),
    Bit is 1 << Number.

%   One answer of the last literal is enough once the outputs are known.
descend(Node, Variables, Outputs, MaxSize, Number) :-
    MaxSize > 1,
    (   unexpanded(Node, Family, Position)
    ->  expand(Node, Family, Position)
    ;   true
    ),
    (   MaxSize =:= 2
    ->  ( ground(Outputs) -> Wanted = first ; Wanted = all ),
        edge(Node, Variables, Wanted, _, Number),
        Number \== none
    ;   edge(Node, Variables, all, Child, Own),
        (   Own \== none,
            Number = Own
        ;   Smaller is MaxSize - 1,
            descend(Child, Variables, Outputs, Smaller, Number)
        )
    ).

expand(Node, Family, Position) :-
    nb_getval(hypolog_bases, Memo),
    recall(Memo, family(Family), Head-Drafts),
    nth1(Position, Drafts, Draft),
    b_getval(hypolog_base_setting, Setting),
    get_dict(bases, Setting, Languages),
    once(( member(Language, Languages), language_head(Language, Head) )),
    sensible_refinements(Setting, Language, Draft, Children),
    % An earlier try may have run out of inferences.
    forall(clause(edge(Node, _, _, _, _), _, Reference), erase(Reference)),
    new_family(Language, Children, Own),
    forall(nth1(Index, Children, Child), ( new_node(Own, Index, Next), add_edge(Node, Next, Setting, Language, Child) )),
    retract(unexpanded(Node, _, _)),
    length(Children, Count),
    add_effort(Memo, 15 * Count).

add_edge(Node, Child, Setting, Language, Draft) :-
    (   well_formed(Language, Draft)
    ->  number_clause(Language, Draft, Number)
    ;   Number = none
    ),
    get_dict(max_variables, Language, Count),
    length(All, Count),
    Variables =.. [v|All],
    last_literal(Draft, Literal),
    background_goal(Setting, All, Literal, Goal),
    Safe = catch(Goal, error(_, _), fail),
    assertz(( edge(Node, Variables, Wanted, Child, Number) :- ( Wanted == first -> Number \== none, ( Safe -> true ) ; Safe ) )).

number_clause(Language, Draft, Number) :-
    nb_getval(hypolog_bases, Memo),
    next_number(Memo, clauses, Number),
    language_head(Language, Head),
    draft_body(Draft, Body),
    assertz(numbered(Number, rule(Head, Body))),
    draft_size(Draft, Size),
    bases_of_size(Size, Others),
    Mask is Others \/ 1 << Number,
    remember(Memo, size(Size), Mask).

bases_of_size(Size, Mask) :-
    nb_getval(hypolog_bases, Memo),
    ( recall(Memo, size(Size), Known) -> Mask = Known ; Mask = 0 ).

%!  bases_up_to(+Size, -Mask) is det.
%
%   Mask has the clauses so far that are no larger than Size.

bases_up_to(Size, Mask) :-
    (   Size < 2
    ->  Mask = 0
    ;   Smaller is Size - 1,
        bases_up_to(Smaller, Others),
        bases_of_size(Size, These),
        Mask is Others \/ These
    ).

%!  base_clause(+Mask, +Size, -Bit, -Rule) is nondet.
%
%   Rule, with the mask Bit, is a clause of Mask that has exactly Size.

base_clause(Mask, Size, Bit, Rule) :-
    bases_of_size(Size, Sized),
    Both is Mask /\ Sized,
    Both \== 0,
    bit(Both, Number),
    Bit is 1 << Number,
    numbered(Number, Rule).

%!  base_effort(-Effort) is det.
%
%   The work so far, in the units of round_report/2.

base_effort(Effort) :-
    nb_getval(hypolog_bases, Memo),
    recall(Memo, effort, Effort).

add_effort(Memo, More) :-
    recall(Memo, effort, Effort0),
    Effort is Effort0 + More,
    remember(Memo, effort, Effort).
