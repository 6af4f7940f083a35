:- module(hypolog_library_task,
          [ task_examples/4,            % +Module, +Options, -Positives, -Negatives
            task_targets/3,             % +Examples, +Options, -Targets
            task_relations/4,           % +Module, +Targets, +Options, -Relations
            task_language/6,            % +Module, +Target, +Examples, +Options, +Defaults, -Language
            own_predicate/2,            % +Module, -Head
            declare_relations/2,        % +Module, +Relations
            state/2,                    % +Module, +Evidence
            take_back/1                 % +Module
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(error), [existence_error/2, must_be/2]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- autoload(library(modules), [in_temporary_module/3]).
:- use_module(library(option), [option/2, option/3]).
:- autoload(effects, [goal_effect/3]).
:- autoload(language, [new_language/4]).
:- autoload(vocabulary, [vocabulary/7]).

/** <module> A module, seen as a learning task

Its examples are the solutions of pos/1 and neg/1, and the rest is background.
*/

:- dynamic
    declared/3,                         % Module, Relations, those that were left out
    stated/2.                           % Module, Clause

%!  task_examples(+Module, +Options, -Positives, -Negatives) is det.
%
%   If either of the options positives(List) and negatives(List) is given, Module's
%   own examples do not count. target(Name/Arity) picks those of one relation.

task_examples(Module, Options, Positives, Negatives) :-
    (   ( option(positives(_), Options) ; option(negatives(_), Options) )
    ->  option(positives(Pos), Options, []),
        option(negatives(Neg), Options, [])
    ;   labelled(Module, pos, Pos),
        labelled(Module, neg, Neg)
    ),
    maplist(must_be(list(callable)), [Pos, Neg]),
    must_be(ground, Pos-Neg),
    (   option(target(Target), Options)
    ->  include(is_of(Target), Pos, Positives),
        include(is_of(Target), Neg, Negatives)
    ;   Positives-Negatives = Pos-Neg
    ).

labelled(Module, Label, Atoms) :-
    findall(Atom, ( current_predicate(Module:Label/1), call(Module:Label, Atom) ), Atoms).

is_of(Name/Arity, Atom) :-
    functor(Atom, Name, Arity).

%!  task_targets(+Examples, +Options, -Targets) is det.
%
%   Throws if there is none.

task_targets(Examples, Options, Targets) :-
    (   option(target(Target), Options)
    ->  must_be_relation(Target),
        Targets = [Target]
    ;   findall(Name/Arity, ( member(Atom, Examples), functor(Atom, Name, Arity) ), All),
        list_to_set(All, Targets),
        ( Targets == [] -> throw(error(hypolog(no_examples), hypolog)) ; true )
    ).

must_be_relation(Relation) :-
    (   ground(Relation),
        Relation = Name/Arity,
        atom(Name),
        integer(Arity)
    ->  true
    ;   throw(error(type_error(predicate_indicator, Relation), _))
    ).

%!  task_relations(+Module, +Targets, +Options, -Relations) is det.
%
%   Relations, as Name/Arity, are those that a body may hold: the option body(List),
%   or else those of Module that have arguments and no side effect.

task_relations(Module, Targets, Options, Relations) :-
    (   option(body(Relations), Options)
    ->  must_be(list, Relations),
        maplist(must_be_relation, Relations)
    ;   ( declared(Module, Listed, Unlisted) -> true ; Listed-Unlisted = []-[] ),
        findall(Name/Arity,
                ( own_predicate(Module, Head),
                  functor(Head, Name, Arity),
                  between(1, 12, Arity),
                  \+ ( member(Known, [[pos/1, neg/1, hypothesis/2], Targets, Listed, Unlisted]),
                       memberchk(Name/Arity, Known)
                     ),
                  \+ goal_effect(Module:Head, _, _)
                ),
                Found),
        sort(Found, Own),
        findall(Relation, ( member(Relation, Listed) ; member(Relation, Own) ), Relations)
    ).

%!  declare_relations(+Module, +Relations) is det.
%
%   Of what Module defines now, a body may hold only Relations.

declare_relations(Module, Relations) :-
    findall(Name/Arity, ( own_predicate(Module, Head), functor(Head, Name, Arity) ), Defined),
    retractall(declared(Module, _, _)),
    assertz(declared(Module, Relations, Defined)).

%!  own_predicate(+Module, -Head) is nondet.
%
%   Head is defined by the user, and is not one of the hooks that Prolog keeps in `user`.

own_predicate(Module, Head) :-
    current_predicate(Name, Module:Head),
    \+ sub_atom(Name, 0, _, _, $),
    predicate_property(Module:Head, implementation_module(Module)),
    predicate_property(Module:Head, number_of_clauses(_)),
    \+ ( Module == user, is_hook(Head) ).

is_hook(Head) :-
    functor(Head, Name, _),
    (   sub_atom(Name, 0, _, _, prolog_)
    ;   memberchk(Name,
                  [ exception, expand_answer, expand_query, file_search_path, goal_expansion, library_directory,
                    message_hook, message_property, portray, resource, term_expansion, thread_message_hook
                  ])
    ).

%!  task_language(+Module, +Target, +Examples, +Options, +Defaults, -Language) is det.
%
%   Language (language.pl) has the clauses for Target, with the types that the data
%   show. Examples is Positives-Negatives, and Defaults is MaxBody-MaxVariables.

task_language(Module, Name/Arity, Positives-Negatives, Options, Body-Variables, Language) :-
    task_relations(Module, [Name/Arity], Options, Usable),
    findall(signature(Other, Count, any, any), ( member(Other/Count, Usable), Other/Count \== Name/Arity ), Signatures),
    in_temporary_module(Examples,
                        hypolog_library_task:hold_examples(Examples, Positives, Negatives),
                        hypolog_library_task:vocabulary(Module, Examples, [signature(Name, Arity, any, any)],
                                                        Signatures, [Head], Relations, Undefined)),
    forall(member(signature(Unknown, Count, _, _), Undefined), existence_error(procedure, Unknown/Count)),
    option(max_body(MaxBody), Options, Body),
    Enough is max(Variables, Arity + 1),
    option(max_variables(MaxVariables), Options, Enough),
    maplist(must_be(positive_integer), [MaxBody, MaxVariables]),
    new_language(Head, Relations, [max_body(MaxBody), max_variables(MaxVariables)], Language).

:- public hold_examples/3.

hold_examples(Examples, Positives, Negatives) :-
    dynamic([Examples:pos/1, Examples:neg/1]),
    forall(member(Atom, Positives), assertz(Examples:pos(Atom))),
    forall(member(Atom, Negatives), assertz(Examples:neg(Atom))).

%!  state(+Module, +Evidence) is det.
%!  take_back(+Module) is det.
%
%   Add an example or a fact to Module, and remove the last one added.

state(Module, Evidence) :-
    must_be(callable, Evidence),
    must_be(ground, Evidence),
    as_fact(Evidence, Module, Fact),
    functor(Fact, Name, Arity),
    dynamic(Module:Name/Arity),
    assertz(Module:Fact, Clause),
    asserta(stated(Module, Clause)).

as_fact(Evidence, Module, Fact) :-
    (   ( Evidence = not(Atom) ; Evidence = (\+ Atom) )
    ->  Fact = neg(Atom)
    ;   functor(Evidence, Name, Arity),
        functor(Example, Name, Arity),
        member(Label, [pos, neg]),
        current_predicate(Module:Label/1),
        \+ \+ call(Module:Label, Example)
    ->  Fact = pos(Evidence)
    ;   Fact = Evidence
    ).

take_back(Module) :-
    (   retract(stated(Module, Clause))
    ->  ( clause_property(Clause, erased) -> true ; erase(Clause) )
    ;   throw(error(hypolog(nothing_to_undo), hypolog))
    ).

:- multifile prolog:error_message//1.

prolog:error_message(hypolog(no_examples)) -->
    [ 'There are no examples. Define pos/1 and neg/1, or give the options positives(List) and negatives(List).' ].
prolog:error_message(hypolog(nothing_to_undo)) -->
    [ 'There is nothing to undo.' ].
