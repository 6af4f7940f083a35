:- module(hypolog_bindings,
          [ add_literal/6,              % +Context, +Arity, +Literal, +Bindings0, -Bindings, -Changed
            scope_tuples/4,             % +Context, +Scope, +Bindings, -Tuples
            binding_steps/2,            % +Bindings, -Steps
            step_bindings/5,            % +Step, +Example, +Most, +Binding0, -Extensions
            body_bindings/5,            % +Sample, +Arity, +Body, -Bindings, -Cover
            body_cover/4                % +Sample, +Arity, +Body, -Cover
          ]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(language).
:- use_module(masks).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> The bindings of a clause body, in all examples at once

The table of all bindings can be vast, so it is kept in factors: a stack with a
layer for each literal that brought new variables, on top of the atom `head`.

    layer(Inputs, New, Table, Below, Projections)

Table maps the objects (sample.pl) of the variables Inputs, which the layers
Below bind, to answers(Mask, Rows): each row is Objects-Mask for the variables
New, with the examples in which it holds, and Mask is their union. Projections
is an open list of the Scope-Tuples that have been worked out.

The invariant: in an example that the body covers, every binding of the layers
below extends to this layer. So a question about some variables needs only their
layers and those that they depend on, and independent parts of a body are never
multiplied out.

A Context is context(Sample, Cover, MaxRows): the examples that the body covers,
and the size past which an operation fails.
*/

:- meta_predicate findall_within(+, ?, 0, -).

%!  add_literal(+Context, +Arity, +Literal, +Bindings0, -Bindings, -Changed) is semidet.
%
%   Bindings are those once Literal is added, in a clause whose head has Arity
%   variables. The cover in Context already allows for Literal. Changed is the
%   bit set of the variables whose bindings may differ.

add_literal(Context, Arity, lit(Key, Arguments), Bindings0, Bindings, Changed) :-
    Context = context(Sample, _, _),
    bound_count(Bindings0, Arity, Known),
    findall(Variable, ( member(Variable, Arguments), Variable >= Arity ), Occurrences),
    sort(Occurrences, Variables),
    split_at(Variables, Known, Old, New),
    slots(Old, Slots, Objects),
    literal_objects(Arguments, Arity, Known, Slots, Bound),
    (   Variables == []
    ->  Bindings = Bindings0,
        Changed = 0
    ;   New == []
    ->  restrict(Bindings0, Context, test(Slots, holds_in(Sample, lit(Key, Bound), Mask), Mask), Bindings, Changed)
    ;   Rows = ( answers_in(Sample, lit(Key, Bound), Answers), member(Found-Holds, Answers) ),
        new_layer(Context, Old, New, rows(Objects, Rows, Found, Holds), Bindings0, Bindings, Changed)
    ).

bound_count(head, Arity, Arity).
bound_count(layer(_, New, _, _, _), _, Count) :-
    variable_mask(New, Mask),
    Count is msb(Mask) + 1.

split_at([Variable|Variables], Limit, [Variable|Lower], Rest) :-
    Variable < Limit,
    !,
    split_at(Variables, Limit, Lower, Rest).
split_at(Rest, _, [], Rest).

%   Slots pairs each variable with a Prolog variable, for its object.
slots([], [], []).
slots([Variable|Variables], [Variable-Object|Slots], [Object|Objects]) :-
    slots(Variables, Slots, Objects).

%   Variables that have no slot get a Prolog variable of their own.
slot_objects([], _, []).
slot_objects([Variable|Variables], Slots, [Object|Objects]) :-
    ignore(memberchk(Variable-Object, Slots)),
    slot_objects(Variables, Slots, Objects).

literal_objects([], _, _, _, []).
literal_objects([Variable|Variables], Arity, Known, Slots, [Object|Objects]) :-
    (   Variable < Arity
    ->  Object = Variable
    ;   Variable < Known
    ->  memberchk(Variable-Object, Slots)
    ;   Object is Known - Variable - 1
    ),
    literal_objects(Variables, Arity, Known, Slots, Objects).

%   Test gives the Mask in which it holds of the objects in Slots. It goes to the
%   highest layer that binds one of them, which then depends on the others.
restrict(Layer, Context, Test, Bindings, Changed) :-
    Layer = layer(Inputs, New, Table, Below0, _),
    Test = test(Slots, Goal, Mask),
    (   member(Variable, New),
        memberchk(Variable-_, Slots)
    ->  slots(Tested, Slots, _),
        wider_inputs(Layer, Tested, Wider),
        slot_objects(Wider, Slots, WiderObjects),
        slots(Wider, WiderSlots, WiderObjects),
        slot_objects(Inputs, WiderSlots, InputObjects),
        slot_objects(New, Slots, Found),
        Rows = ( get_assoc(InputObjects, Table, answers(_, Old)), member(Found-Before, Old), Goal ),
        new_layer(Context, Wider, New, rows(WiderObjects, Rows, Found, Before /\ Mask), Below0, Bindings, Changed)
    ;   restrict(Below0, Context, Test, Below, ChangedBelow),
        Bindings = layer(Inputs, New, Table, Below, _),
        variable_mask(Inputs, InputMask),
        (   InputMask /\ ChangedBelow =:= 0
        ->  Changed = ChangedBelow
        ;   variable_mask(New, NewMask),
            Changed is ChangedBelow \/ NewMask
        )
    ).

%   Wider are the inputs of a layer, and those of Variables that lie below it.
wider_inputs(layer(Inputs, [First|_], _, _, _), Variables, Wider) :-
    split_at(Variables, First, Lower, _),
    append(Inputs, Lower, Both),
    sort(Both, Wider).

%   For the objects Key of Inputs, Goal gives the objects Found of New, which hold
%   in the examples Holds. Bindings that have no row are then taken from Below.
new_layer(Context, Inputs, New, rows(Key, Goal, Found, Holds), Below0,
          layer(Inputs, New, Table, Below, _), Changed) :-
    Context = context(_, Cover, _),
    scope_tuples(Context, Inputs, Below0, Tuples),
    findall_within(Context, Key-(Found-Mask), layer_row(Tuples, Cover, Key, Goal, Holds, Mask), Rows),
    group_rows(Rows, Entries),
    ord_list_to_assoc(Entries, Table),
    variable_mask(New, NewMask),
    (   ( Inputs == [] ; all_answered(Tuples, Entries, Cover) )
    ->  Below = Below0,
        Changed = NewMask
    ;   slots(Inputs, Slots, Objects),
        Test = test(Slots, get_assoc(Objects, Table, answers(Answered, _)), Answered),
        restrict(Below0, Context, Test, Below, ChangedBelow),
        Changed is NewMask \/ ChangedBelow
    ).

layer_row(Tuples, Cover, Key, Goal, Holds, Mask) :-
    member(Key-Before, Tuples),
    Wanted is Before /\ Cover,
    Wanted \== 0,
    call(Goal),
    Mask is Wanted /\ Holds,
    Mask \== 0.

all_answered([], _, _).
all_answered([Key-Before|Tuples], Entries0, Cover) :-
    (   Entries0 = [Key-answers(Mask, _)|Entries]
    ->  Before /\ Cover =:= Mask
    ;   Before /\ Cover =:= 0,
        Entries = Entries0
    ),
    all_answered(Tuples, Entries, Cover).

%!  scope_tuples(+Context, +Scope, +Bindings, -Tuples) is semidet.
%
%   Tuples has an Objects-Mask pair, in standard order, for each binding of the
%   ordered set of variables Scope. A mask may have examples outside the cover.

scope_tuples(_, [], _, Tuples) :-
    !,
    Tuples = [[]-(-1)].
scope_tuples(Context, Scope, Layer, Tuples) :-
    Layer = layer(_, [First|_], _, Below, Projections),
    (   split_at(Scope, First, _, [])
    ->  scope_tuples(Context, Scope, Below, Tuples)
    ;   memberchk(Scope-Known, Projections),
        ( var(Known) -> project(Context, Scope, Layer, Known) ; true ),
        Tuples = Known
    ).

project(Context, Scope, Layer, Tuples) :-
    Layer = layer(Inputs, New, Table, Below, _),
    wider_inputs(Layer, Scope, Needed),
    scope_tuples(Context, Needed, Below, BelowTuples),
    slots(Scope, ScopeSlots, Wanted),
    slot_objects(Needed, ScopeSlots, Objects),
    slots(Needed, NeededSlots, Objects),
    slot_objects(Inputs, NeededSlots, Key),
    slot_objects(New, ScopeSlots, Found),
    findall_within(Context, Wanted-Mask, joined(BelowTuples, Objects, Table, Key, Found, Mask), Pairs),
    merge_masks(Pairs, Tuples).

joined(Tuples, Objects, Table, Key, Found, Mask) :-
    member(Objects-Before, Tuples),
    get_assoc(Key, Table, answers(_, Rows)),
    member(Found-Holds, Rows),
    Mask is Before /\ Holds,
    Mask \== 0.

%   findnsols/4 would copy Goal, and with it the tables that it reads.
findall_within(context(Sample, _, Most), Template, Goal, Found) :-
    Room = room(Most),
    catch(findall(Template, ( Goal, take_room(Room) ), Found), hypolog_no_room, true),
    arg(1, Room, Left),
    add_effort(Sample, Most - Left),
    nonvar(Found).

take_room(Room) :-
    arg(1, Room, Before),
    ( Before > 0 -> Left is Before - 1 ; throw(hypolog_no_room) ),
    nb_setarg(1, Room, Left).

%!  binding_steps(+Bindings, -Steps) is det.
%!  step_bindings(+Step, +Example, +Most, +Binding0, -Extensions) is det.
%
%   A binding, a list of Variable-Object pairs, is chosen step by step.
%   Extensions are up to Most ways in which Step extends Binding0 in the covered
%   example with the index Example. There is always one.

binding_steps(Bindings, Steps) :-
    binding_steps(Bindings, [], Steps).

binding_steps(head, Steps, Steps).
binding_steps(layer(Inputs, New, Table, Below, _), Later, Steps) :-
    binding_steps(Below, [step(Inputs, New, Table)|Later], Steps).

step_bindings(step(Inputs, New, Table), Example, Most, Binding0, Extensions) :-
    slot_objects(Inputs, Binding0, Key),
    get_assoc(Key, Table, answers(_, Rows)),
    extensions(Rows, New, Example, Most, Binding0, Extensions).

extensions([Found-Mask|Rows], New, Example, Most, Binding0, Extensions) :-
    Most > 0,
    !,
    (   getbit(Mask, Example) =:= 1
    ->  slots(New, Slots, Found),
        append(Slots, Binding0, Binding),
        Extensions = [Binding|More],
        Left is Most - 1
    ;   Extensions = More,
        Left = Most
    ),
    extensions(Rows, New, Example, Left, Binding0, More).
extensions(_, _, _, _, _, []).

%!  body_cover(+Sample, +Arity, +Body, -Cover) is det.
%!  body_bindings(+Sample, +Arity, +Body, -Bindings, -Cover) is det.
%
%   Cover is the mask of the examples that the clause with the literals Body
%   covers. Its variables are numbered in order of occurrence.

body_cover(Sample, Arity, Body, Cover) :-
    body_bindings(Sample, Arity, Body, _, Cover).

body_bindings(Sample, Arity, Body, Bindings, Cover) :-
    sample_examples(Sample, All),
    add_body(Body, context(Sample, All, 0xffffffff), Arity, head, Bindings, All, Cover).

add_body([], _, _, Bindings, Bindings, Cover0, Cover) :-
    binding_steps(Bindings, Steps),
    independent_cover(Steps, Cover0, Cover).
add_body([Literal|Body], Context, Arity, Bindings0, Final, Cover0, Cover) :-
    Literal = lit(_, Arguments),
    (   variable_mask(Arguments, Mask),
        Mask >> Arity =:= 0
    ->  Context = context(Sample, _, _),
        holds_in(Sample, Literal, Holds),
        Cover1 is Cover0 /\ Holds,
        Bindings = Bindings0
    ;   add_literal(Context, Arity, Literal, Bindings0, Bindings, _),
        Cover1 = Cover0
    ),
    add_body(Body, Context, Arity, Bindings, Final, Cover1, Cover).

independent_cover([], Cover, Cover).
independent_cover([step(Inputs, _, Table)|Steps], Cover0, Cover) :-
    (   Inputs \== []
    ->  Cover1 = Cover0
    ;   get_assoc([], Table, answers(Mask, _))
    ->  Cover1 is Cover0 /\ Mask
    ;   Cover1 = 0
    ),
    independent_cover(Steps, Cover1, Cover).
