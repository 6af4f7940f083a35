:- module(hypolog_learning_task,
          [ set_up_task/5,              % +Background, +Examples, +Bias, -Remarks, -Undefined
            task_target/2,              % ?Number, ?Atom
            task_language/3,            % ?Number, +Use, -Language
            task_is_whole/1,            % +Use
            task_example/2,             % ?Label, ?Atom
            task_relation/1,            % ?Relation
            task_has_terms/0,
            task_has_extras/0,
            task_sample/4,              % +Number, +Positives, +Negatives, -Sample
            may_negate/1                % +Body
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3, same_length/2]).
:- use_module(derived).
:- use_module(examples).
:- use_module(language).
:- use_module(loader).
:- use_module(near_misses).
:- use_module(proof).
:- use_module(sample).
:- use_module(vocabulary).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(terms), [term_size/2]).
:- autoload(columns, [survey_columns/6]).
:- autoload(constants, [fix_constants/6]).
:- autoload(extras, [enrich/4, head_constants/5, is_closed/2]).
:- autoload(term_relations, [define_term_relations/2, term_relations/4]).

/** <module> The one learning task of a worker

Its background is in the module `task`, and its examples in `task_examples`.
Targets are numbered from 0. Each has three languages, by their use: `plain` has
what the bias declares, and `exact` and `quick` have its extras too (extras.pl).
*/

:- dynamic
    task_has_terms/0,
    task_target/2,                      % Number, Atom
    task_relation/1,                    % relation(Name, Types, ...), of a head or a body
    language/3,                         % Number, Use, Language
    whole/1,                            % Use
    declared/4,                         % Targets, Declared, Fixed, Options
    traits/1,
    columns/1,
    extras/1.

%!  set_up_task(+Background, +Examples, +Bias, -Remarks, -Undefined) is det.
%
%   Background and Examples are sources (loader.pl). Bias is bias(Targets, Body,
%   Options, Extras), with Targets and Body as vocabulary/7 takes them. Options are
%   those of new_language/4, and terms(true) if rules may hold the constructors of
%   the examples. Extras is extras(Wanted, Traits, Forms): see extras.pl, and
%   define_form/2, whose variables and goal come as text.

set_up_task(Background, Examples, bias(Signatures, Body, Options, extras(Wanted, Traits, Forms)), Remarks, Undefined) :-
    confine_background,
    load_source(Background, task, Remarks),
    forall(( member(Name-Text, Forms), term_string(Variables-Goal, Text) ),
           define_form(task, form(Name, Variables, Goal))),
    findall(Name/Arity, member(signature(Name, Arity, _, _), Signatures), Indicators),
    load_examples(Examples, task, Indicators, task_examples),
    vocabulary(task, task_examples, Signatures, Body, Targets0, Relations0, Undefined),
    ( examples_hold_terms -> tame_modes(Relations0) ; true ),
    with_terms(Options, Targets0, Relations0, Targets, Declared),
    forall(( member(Relation, Targets) ; member(Relation, Declared) ), assertz(task_relation(Relation))),
    forall(( nth0(Number, Indicators, Name/Arity), functor(Atom, Name, Arity) ), assertz(task_target(Number, Atom))),
    (   member(Relation, Declared),
        has_constant(Relation)
    ->  fix_constants(task, task_examples, Targets, Declared, Fixed, Whole)
    ;   Fixed = Declared,
        Whole = true
    ),
    add_languages(plain, Targets, [], Fixed, Options, Whole),
    assertz(declared(Targets, Declared, Fixed, Options)),
    assertz(traits(Traits)),
    ( task_has_terms -> assertz(extras([])) ; assertz(extras(Wanted)) ).

has_constant(Relation) :-
    arg(3, Relation, Modes),
    Modes \== any,
    memberchk(constant, Modes).

add_languages(Use, Targets, Columns, Relations, Options, Whole) :-
    ( Whole == true -> assertz(whole(Use)) ; true ),
    forall(nth0(Number, Targets, Target),
           ( target_language(Target, Columns, Relations, Options, Language),
             assertz(language(Number, Use, Language))
           )).

%   An argument that is always a constant has a type that no literal takes.
target_language(Target, Columns, Relations, Options, Language) :-
    Target = relation(Name, Types, Modes),
    (   Columns == [],
        \+ has_constant(Target)
    ->  new_language(Target, Relations, Options, Language)
    ;   head_constants(task, task_examples, Columns, Target, Choices),
        findall(Own, ( nth0(Position, Types, Type),
                       ( Modes \== any, nth0(Position, Modes, constant) -> Own = inferred(constant, '') ; Own = Type ) ),
                OwnTypes),
        new_language(relation(Name, OwnTypes, Modes), Relations, [head_constants(Choices)|Options], Language)
    ).

%!  task_language(?Number, +Use, -Language) is nondet.
%!  task_is_whole(+Use) is semidet.
%
%   The language of a target, and whether it has every constant and threshold of
%   the data.

task_language(Number, Use, Language) :-
    stocked(Use, Stocked),
    language(Number, Stocked, Language).

task_is_whole(Use) :-
    stocked(Use, Stocked),
    whole(plain),
    whole(Stocked).

stocked(Use, plain) :-
    ( Use == plain ; \+ task_has_extras ),
    !.
stocked(Use, Use) :-
    (   language(_, Use, _)
    ->  true
    ;   declared(Targets0, Declared, Fixed, Options),
        traits(Traits),
        extras(Wanted),
        surveyed(Targets0, Declared, Traits, Columns0),
        enrich(setting{module: task, use: Use, traits: Traits, extras: Wanted, columns: Columns0},
               Targets0, Declared-Fixed, enriched(Targets, Relations, Whole)),
        ( memberchk(constants, Wanted) -> Columns = Columns0 ; Columns = [] ),
        ( Use == quick -> Own = [unlinked(false)|Options] ; Own = Options ),
        add_languages(Use, Targets, Columns, Relations, Own, Whole)
    ).

surveyed(Targets, Declared, Traits, Columns) :-
    (   columns(Known)
    ->  Columns = Known
    ;   survey_columns(task, task_examples, Targets, Declared, Traits, Columns),
        assertz(columns(Columns))
    ).

%!  task_has_extras is semidet.

task_has_extras :-
    extras([_|_]).

%!  may_negate(+Body) is semidet.
%
%   A rule may say that Body has no solution.

may_negate(Body) :-
    extras(Wanted),
    ( Body = [_] -> memberchk(negation, Wanted) ; memberchk(universals, Wanted) ),
    traits(Traits),
    forall(member(Literal, Body), is_closed(Traits, Literal)).

%!  task_target(?Number, ?Atom) is nondet.
%!  task_example(?Label, ?Atom) is nondet.
%!  task_relation(?Relation) is nondet.
%!  task_has_terms is semidet.
%
%   The targets of the task, its examples, the relations that its bias declares, and
%   whether its rules may hold terms.

task_example(Label, Atom) :-
    member(Label, [pos, neg]),
    example(task_examples, Label, Atom, _).

%!  task_sample(+Number, +Positives, +Negatives, -Sample) is det.
%
%   Sample has the examples of a target with these numbers, positives first.

task_sample(Number, Positives, Negatives, Sample) :-
    task_target(Number, Atom),
    examples_at(task_examples, pos, Atom, Positives, First),
    examples_at(task_examples, neg, Atom, Negatives, Second),
    append(First, Second, Examples),
    new_sample(task, Examples, Sample),
    note_siblings(Sample, Examples).

examples_hold_terms :-
    task_example(_, Example),
    compound(Example),
    arg(_, Example, Value),
    ( compound(Value) ; Value == [] ),
    !.

%   A tabled relation gives no answer until it has them all, so it needs its own limit.
tame_modes(Relations) :-
    findall(Name/Arity, ( member(relation(Name, Types, any, computed), Relations), length(Types, Arity) ), Unmoded),
    maplist(guess_modes(task), Unmoded),
    (   Unmoded == []
    ->  true
    ;   aggregate_all(max(Size), ( task_example(_, Example), term_size(Example, Size) ), Largest),
        Limit is 2 * Largest + 40,
        set_prolog_flag(max_table_answer_size, Limit)
    ).

with_terms(Options, Targets0, Relations0, Targets, Relations) :-
    memberchk(terms(true), Options),
    examples_hold_terms,
    !,
    findall(Atom, stated_atom(Relations0, Atom), Atoms),
    append(Targets0, Relations0, Declared),
    term_relations(Declared, Atoms, Typed, Constructors),
    define_term_relations(task, Constructors),
    same_length(Targets0, Targets),
    append(Targets, Others, Typed),
    append(Constructors, Others, Relations),
    assertz(task_has_terms).
with_terms(_, Targets, Relations, Targets, Relations).

%   The facts count too, as they tell the types of the parts of terms.
stated_atom(_, Atom) :-
    task_example(_, Atom).
stated_atom(Relations, Atom) :-
    member(relation(Name, Types, _, table), Relations),
    length(Types, Arity),
    functor(Atom, Name, Arity),
    call(task:Atom).
