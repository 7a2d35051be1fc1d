Klicken Sie auf die Schaltfläche "Speichern" um Ihre Änderungen beizubehalten.
Um eine Ebene umbenennen, doppelklicken Sie auf ihren Namen.
Wählen Sie die Fotos, die Sie exportieren möchten.
Die Vorschau wird in einem neuen Fenster.
Sie können die Farbe des Rahmens jederzeit ändern.
Ziehen Sie den Regler nach rechts, um den Kontrast erhöhen.
Geben Sie einen Namen für die neue Vorlage und klicken Sie auf "OK".
Schalten Sie den Computer während der Aktualisierung nicht aus.
Jede Seite kann eine eigene Kopfzeile.
Die Datei wird in demselben Ordner gespeichert wie das Original gespeichert.
Verwenden Sie die Pfeiltasten, um die ausgewählte Objekt zu verschieben.
Einzelheiten finden Sie unter https://example.com/help?topic=export.
Wenn das Bild ist zu groß, verringern Sie die Auflösung.
Geben Sie, wie viele Exemplare gedruckt werden sollen.
Die Obergrenze für Uploads beträgt 52 MB.
Klicken Sie mit der rechten Maustaste auf die Tabelle und wählen Sie "Eigenschaften".
Diese Option ist nur verfügbar für Textrahmen.
Sie können Kommentare zu jedem Dokument.
Halten Sie die Umschalttaste, während Sie die Linie zeichnen.
Die Liste zeigt alle Schriften, die auf Ihrem System installiert ist.
Schließen Sie das Dialogfeld, wenn Sie fertig sind.
Die Änderungen gelten für alle Seiten in der Abschnitt.
Klicken Sie in einen leeren Bereich, um die Auswahl der Form.
Neben der Ebene wird ein Schlosssymbol angezeigt wird.
