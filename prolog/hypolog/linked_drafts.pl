:- module(hypolog_linked_drafts,
          [ sensible_refinements/4,     % +Setting, +Language, +Draft, -Drafts
            language_head/2,            % +Language, -Name/Arity
            is_call/2,                  % +Setting, +Literal
            background_goal/4,          % +Setting, ?Variables, +Literal, -Goal
            calls_last/4                % +Setting, +Language, +Body, -Ordered
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(derived, [literal_goal/4]).
:- use_module(language).
:- use_module(proof).
:- use_module(refinement).
:- autoload(term_relations, [redundant_terms/2, term_depth/2, term_relation/2]).
:- set_prolog_flag(optimise, true).

/** <module> The clauses of programs that call themselves

A _call_ is a literal of a relation that the program defines. What a clause does
on the examples says little about what it does further down a recursion, so these
drafts are pruned by their form alone. linked_search.pl describes a Setting.
*/

max_term_depth(2).

%!  language_head(+Language, -Head) is det.

language_head(Language, Name/Arity) :-
    get_dict(name, Language, Name),
    get_dict(arity, Language, Arity).

%!  is_call(+Setting, +Literal) is semidet.

is_call(Setting, lit(Name, Arguments)) :-
    get_dict(defined, Setting, Defined),
    length(Arguments, Arity),
    memberchk(Name/Arity, Defined).

%!  background_goal(+Setting, ?Variables, +Literal, -Goal) is det.
%
%   Goal calls Literal with the members of Variables. Down a recursion, any
%   argument may turn out to be unbound.

background_goal(Setting, Variables, Literal, Goal) :-
    get_dict(module, Setting, Module),
    literal_goal(Module, Variables, Literal, Plain),
    (   has_guessed_modes(Module, Plain)
    ->  Goal = hypolog_proof:call_in_working_mode(Module:Plain)
    ;   Goal = Module:Plain
    ).

%!  sensible_refinements(+Setting, +Language, +Draft, -Drafts) is det.
%
%   Drafts are the refinements/3 of Draft that could be part of an answer.

sensible_refinements(Setting, Language, Draft, Drafts) :-
    draft_body(Draft, Body),
    refinements(Language, Draft, sensible(Setting, Language, Body), Children),
    (   get_dict(terms, Setting, true)
    ->  get_dict(arity, Language, Arity),
        include(has_sensible_terms(Arity), Children, Drafts)
    ;   Drafts = Children
    ).

has_sensible_terms(Arity, Draft) :-
    draft_body(Draft, Body),
    \+ redundant_terms(Arity, Body),
    term_depth(Body, Depth),
    max_term_depth(Deepest),
    Depth =< Deepest.

sensible(Setting, Language, Body, Literal) :-
    (   Literal = lit(Name, Arguments),
        language_head(Language, Name/Arity),
        length(Arguments, Arity)
    ->  makes_progress(Language, Arguments),
        \+ ( get_dict(linear, Setting, true), memberchk(lit(Name, _), Body) )
    ;   true
    ),
    \+ ( get_dict(thrifty, Setting, true), seldom_needed(Setting, Language, Body, Literal) ).

%   A call with the inputs of the head would come back to itself.
makes_progress(Language, Arguments) :-
    get_dict(head_inputs, Language, Inputs),
    nth0(Position, Arguments, Argument),
    getbit(Inputs, Position) =:= 1,
    Argument >= 0,
    Argument \== Position,
    !.

%   Computing again from the same inputs, as in tail(A, B), tail(A, C).
seldom_needed(_, Language, Body, lit(moded(Name, New), Arguments)) :-
    member(lit(moded(Name, EarlierNew), Earlier), Body),
    get_dict(relations, Language, Relations),
    memberchk(relation(Name, _, Modes, _), Relations),
    same_inputs(Arguments, Earlier, 0, New \/ EarlierNew, Modes).
%   Enumerating a relation with nothing bound, unless it names a constant.
seldom_needed(_, _, _, lit(_, [First, Second|Arguments])) :-
    variable_mask([First, Second|Arguments], 0).
%   A call of the clause's own relation that only shuffles the head's variables,
%   or has several new ones.
seldom_needed(_, Language, _, lit(Name, Arguments)) :-
    language_head(Language, Name/Arity),
    length(Arguments, Arity),
    variable_mask(Arguments, Old),
    ( Old >> Arity =:= 0 ; get_dict(head, Language, relation(_, _, any)), memberchk(-2, Arguments) ).
%   Among terms, a call that neither descends into one nor takes a step in the background.
seldom_needed(Setting, Language, Body, lit(Name, Arguments)) :-
    get_dict(terms, Setting, true),
    language_head(Language, Name/Arity),
    length(Arguments, Arity),
    \+ ( nth0(Position, Arguments, Argument), Argument >= Arity, descends(Body, Position, Argument) ).
%   A call with one variable twice.
seldom_needed(Setting, _, _, Literal) :-
    is_call(Setting, Literal),
    Literal = lit(_, Arguments),
    append(_, [Argument|Later], Arguments),
    memberchk(Argument, Later).

descends(Body, Whole, Part) :-
    member(lit(Key, Arguments), Body),
    key_name(Key, Name),
    (   term_relation(Name, _)
    ->  Arguments = [Parent|Parts],
        memberchk(Part, Parts),
        ( Parent == Whole -> true ; Parent < Part, descends(Body, Whole, Parent) )
    ;   memberchk(Part, Arguments)
    ).

same_inputs([], [], _, _, _).
same_inputs([Argument|Arguments], [Earlier|Others], Position, New, Modes) :-
    (   Argument == Earlier
    ->  true
    ;   Modes == any
    ->  getbit(New, Position) =:= 1
    ;   nth0(Position, Modes, out)
    ),
    Next is Position + 1,
    same_inputs(Arguments, Others, Next, New, Modes).

%!  calls_last(+Setting, +Language, +Body, -Ordered) is det.
%
%   Ordered has first the literals that need nothing from a call, as they may be
%   what ends the recursion.

calls_last(Setting, Language, Body, Ordered) :-
    get_dict(head_inputs, Language, Inputs),
    split_body(Body, Setting, Inputs, 0, Early, Late),
    append(Early, Late, Ordered).

split_body([], _, _, _, [], []).
split_body([Literal|Body], Setting, Bound0, Awaited0, Early, Late) :-
    Literal = lit(_, Arguments),
    variable_mask(Arguments, Mask),
    Bound is Bound0 \/ Mask,
    (   ( Mask /\ Awaited0 =\= 0 ; is_call(Setting, Literal) )
    ->  Awaited is Awaited0 \/ (Mask /\ \Bound0),
        Late = [Literal|Late1], Early = Early1
    ;   Awaited = Awaited0,
        Early = [Literal|Early1], Late = Late1
    ),
    split_body(Body, Setting, Bound, Awaited, Early1, Late1).
