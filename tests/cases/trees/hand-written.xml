<?xml version="1.0"?>
<!-- ---------- Laid out by hand, in many ways. ---------- -->

<root main_tree_to_execute = "Zone" BTCPP_format='4' >
    <!-- ////////// -->
    <BehaviorTree ID="Dock" _description="Comes before the main tree">
        <Parallel success_count="01" failure_count="" name="">
            <Sleep msec="1000.0"/>
            <Action name="charge" ID="Charge" volts="12.50" _collapsed="true"></Action>
        </Parallel>
    </BehaviorTree>

    <TreeNodesModel>
        <Action ID="Charge"   editable="true">
            <input_port name="volts" type='double'>More than 0 &gt; less, it's said</input_port>
        </Action>

        <!-- Not used. -->
        <Condition ID="IsFull" />
    </TreeNodesModel>
    <BehaviorTree ID="Zone">

        <!-- First. -->
        <Control ID="Sequence" _collapsed="false">
            <Script code='mode := "dock";
                          n := 3'/>

            <RateController hz="1.0" name="slowly">  <!-- On its line. -->
                <Precondition else="FAILURE" if="n > 2 && mode == &quot;dock&quot;">
                  <SubTree _autoremap="True" goal="{=}" ID="Dock" _skipIf=""/>
                </Precondition>
            </RateController>
            <SetBlackboard value="1.50"
                           output_key="{speed}" />
	    <RunOnce then_skip="0"><Mock results="RS" name="a"/></RunOnce>
            <AlwaysFailure _skipIf='true'/>
            <!-- Last. -->

        </Control>
        <!-- After. -->
    </BehaviorTree>
</root>
<!-- The end. -->
