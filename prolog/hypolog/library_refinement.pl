:- module(hypolog_library_refinement,
          [ refinement/4,               % +Module, +Clause, -Refined, +Options
            language_clause/4,          % +Module, +Target, -Clause, +Options
            language_body/3             % +Language, :Promising, -Body
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(clause_forms).
:- use_module(library_task).
:- use_module(refinement).
:- autoload(verification, [body_clause/4]).

/** <module> The refinement operator, on ordinary clauses
*/

:- meta_predicate language_body(+, 1, -).

%!  refinement(+Module, +Clause, -Refined, +Options) is nondet.
%
%   See refinement/3 in library(hypolog).

refinement(Module, Clause, Refined, Options) :-
    must_be(callable, Clause),
    clause_parts(Clause, Neck, Head, Goals),
    functor(Head, Name, Arity),
    task_relations(Module, [Name/Arity], Options, Relations),
    term_variables(Clause, Variables),
    (   member(Relation, Relations),
        added_literal(Variables, [Relation], Literal),
        \+ ( member(Old, [Head|Goals]), Old == Literal ),
        append(Goals, [Literal], Longer),
        clause_parts(Refined, Neck, Head, Longer)
    ;   option(terms(Constructors), Options),
        must_be(list, Constructors),
        copy_term(Variables-Clause, Copies-Refined),
        append(_, [Variable|Later], Copies),
        (   member(Variable, Later)
        ;   member(Constructor, Constructors),
            ( Constructor = Functor/Count -> functor(Variable, Functor, Count) ; Variable = Constructor )
        )
    ).

%!  language_clause(+Module, +Target, -Clause, +Options) is nondet.
%
%   See language_clause/3 in library(hypolog).

language_clause(Module, Target, Clause, Options) :-
    task_targets([], [target(Target)], _),
    task_examples(Module, [target(Target)|Options], Positives, Negatives),
    (   Positives-Negatives == []-[]
    ->  untyped_language(Module, Target, Options, Language)
    ;   task_language(Module, Target, Positives-Negatives, Options, 3-4, Language)
    ),
    language_body(Language, any_body, Body),
    body_clause(Module, Target, Body, Clause).

any_body(_).

untyped_language(Module, Name/Arity, Options, Language) :-
    task_relations(Module, [Name/Arity], Options, Usable),
    option(max_body(MaxBody), Options, 3),
    Enough is max(4, Arity + 1),
    option(max_variables(MaxVariables), Options, Enough),
    open_language(Name/Arity, Usable, [max_body(MaxBody), max_variables(MaxVariables)], Language).

%!  language_body(+Language, :Promising, -Body) is nondet.
%
%   Body is that of a clause of Language, each once. A body for which
%   call(Promising, Body) fails is neither given nor refined.

language_body(Language, Promising, Body) :-
    empty_draft(Language, Head),
    descendant(Language, Promising, Head, Body).

descendant(Language, Promising, Parent, Body) :-
    refinements(Language, Parent, Drafts),
    member(Draft, Drafts),
    draft_body(Draft, Own),
    call(Promising, Own),
    (   well_formed(Language, Draft),
        Body = Own
    ;   descendant(Language, Promising, Draft, Body)
    ).
