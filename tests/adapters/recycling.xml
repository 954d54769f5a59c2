<?xml version='1.0' encoding='UTF-8'?>
<arggraph id="recycling" topic_id="bottle_deposit" stance="pro">
  <edu id="e1"><![CDATA[Our town should charge a deposit on bottles.]]></edu>
  <edu id="e2"><![CDATA[Where bottles are worth money,]]></edu>
  <edu id="e3"><![CDATA[few end up in the river.]]></edu>
  <edu id="e4"><![CDATA[Think of Kiel's clean harbour & café terraces.]]></edu>
  <edu id="e5"><![CDATA[Shops say that returns cost them time,]]></edu>
  <edu id="e6"><![CDATA[but machines do the sorting]]></edu>
  <edu id="e7"><![CDATA[and the town pays for the machines.]]></edu>
  <edu id="e8"><![CDATA[So bring in the deposit!]]></edu>
  <edu id="e9"><![CDATA[Thanks for reading.]]></edu>
  <edu id="e10" implicit="true"><![CDATA[Litter is bad.]]></edu>
  <joint id="j1"/>
  <adu id="a2" type="pro"/>
  <adu id="a1" type="pro"/>
  <adu id="a3" type="pro"/>
  <adu id="a4" type="opp"/>
  <adu id="a5" type="pro"/>
  <adu id="a6" type="pro"/>
  <adu id="a7" type="pro"/>
  <edge id="c10" src="e8" trg="a1" type="seg"/>
  <edge id="c11" src="e1" trg="a1" type="seg"/>
  <edge id="c12" src="e3" trg="j1" type="seg"/>
  <edge id="c13" src="e2" trg="j1" type="seg"/>
  <edge id="c14" src="j1" trg="a2" type="seg"/>
  <edge id="c15" src="e4" trg="a3" type="seg"/>
  <edge id="c16" src="e5" trg="a4" type="seg"/>
  <edge id="c17" src="e6" trg="a5" type="seg"/>
  <edge id="c18" src="e7" trg="a6" type="seg"/>
  <edge id="c19" src="e10" trg="a7" type="seg"/>
  <edge id="c5" src="a6" trg="c4" type="add"/>
  <edge id="c4" src="a5" trg="c3" type="und"/>
  <edge id="c1" src="a2" trg="a1" type="sup"/>
  <edge id="c2" src="a3" trg="a2" type="exa"/>
  <edge id="c3" src="a4" trg="a1" type="reb"/>
  <edge id="c6" src="a7" trg="c1" type="add"/>
</arggraph>
