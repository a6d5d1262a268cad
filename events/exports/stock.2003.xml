<?xml version="1.0"?>
<?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
<Styles>
<Style ss:ID="bin"><NumberFormat ss:Format="000"/></Style>
<Style ss:ID="price"><NumberFormat ss:Format="Standard"/></Style>
<Style ss:ID="day"><NumberFormat ss:Format="Short Date"/></Style>
</Styles>
<Worksheet ss:Name="Stock">
<Table>
<Row><Cell><Data ss:Type="String">sku</Data></Cell><Cell><Data ss:Type="String">name</Data></Cell><Cell><Data ss:Type="String">bin</Data></Cell><Cell><Data ss:Type="String">qty</Data></Cell><Cell><Data ss:Type="String">price</Data></Cell><Cell><Data ss:Type="String">restocked</Data></Cell><Cell><Data ss:Type="String">note</Data></Cell></Row>
<Row><Cell><Data ss:Type="String">G-1001</Data></Cell><Cell><Data ss:Type="String">Garden hose, 20 m</Data></Cell><Cell ss:StyleID="bin"><Data ss:Type="Number">7</Data></Cell><Cell><Data ss:Type="Number">120</Data></Cell><Cell ss:StyleID="price"><Data ss:Type="Number">24.5</Data></Cell><Cell ss:StyleID="day"><Data ss:Type="DateTime">2026-11-03T00:00:00.000</Data></Cell><Cell><Data ss:Type="String">Fits 3/4" taps</Data></Cell></Row>
<Row><Cell><Data ss:Type="String">G-1002</Data></Cell><Cell><Data ss:Type="String">Brass tap</Data></Cell><Cell ss:StyleID="bin"><Data ss:Type="Number">12</Data></Cell><Cell><Data ss:Type="Number">8</Data></Cell><Cell ss:StyleID="price"><Data ss:Type="Number">9.95</Data></Cell><Cell ss:StyleID="day"><Data ss:Type="DateTime">2026-12-14T00:00:00.000</Data></Cell><Cell/></Row>
<Row><Cell><Data ss:Type="String">G-1003</Data></Cell><Cell><Data ss:Type="String">Café table</Data></Cell><Cell ss:StyleID="bin"><Data ss:Type="Number">140</Data></Cell><Cell><Data ss:Type="Number">0</Data></Cell><Cell ss:StyleID="price"><Data ss:Type="Number">1299</Data></Cell><Cell ss:StyleID="day"><Data ss:Type="DateTime">2026-10-21T00:00:00.000</Data></Cell><Cell><Data ss:Type="String">Oak &amp; steel</Data></Cell></Row>
<Row><Cell><Data ss:Type="String">G-1004</Data></Cell><Cell><Data ss:Type="String">Pruning shears</Data></Cell><Cell ss:StyleID="bin"><Data ss:Type="Number">33</Data></Cell><Cell><Data ss:Type="Number">1450</Data></Cell><Cell ss:StyleID="price"><Data ss:Type="Number">17.25</Data></Cell><Cell ss:StyleID="day"><Data ss:Type="DateTime">2026-12-01T00:00:00.000</Data></Cell><Cell/></Row>
<Row><Cell><Data ss:Type="String">G-1005</Data></Cell><Cell><Data ss:Type="String">Seed tray</Data></Cell><Cell ss:StyleID="bin"><Data ss:Type="Number">9</Data></Cell><Cell><Data ss:Type="Number">64</Data></Cell><Cell ss:StyleID="price"><Data ss:Type="Number">3.1</Data></Cell><Cell ss:StyleID="day"><Data ss:Type="DateTime">2026-09-30T00:00:00.000</Data></Cell><Cell><Data ss:Type="String">Pack of 5; stackable</Data></Cell></Row>
<Row><Cell><Data ss:Type="String">G-1006</Data></Cell><Cell><Data ss:Type="String">Gießkanne</Data></Cell><Cell ss:StyleID="bin"><Data ss:Type="Number">21</Data></Cell><Cell><Data ss:Type="Number">17</Data></Cell><Cell ss:StyleID="price"><Data ss:Type="Number">12</Data></Cell><Cell ss:StyleID="day"><Data ss:Type="DateTime">2026-11-18T00:00:00.000</Data></Cell><Cell><Data ss:Type="String">Zinc</Data></Cell></Row>
</Table>
</Worksheet>
</Workbook>
